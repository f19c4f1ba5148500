/* The scene of a user's own colliders: their pairs counted, timed, listed and drawn, or the
 * nearest of them found. */
#include "catalogue.h"

#include "engine/fail.h"
#include "engine/figures.h"
#include "queries/workload.h"
#include "scene.h"
#include "workload.h"

#include <stdio.h>

/* Pairs can grow with the square of the rows, and every contender holds them all. */
enum { MOST_PAIRS = 50000000, COUNTING_BUFFER = 4096 };
/* Without --frames, heavy files get fewer frames: about this many rows plus pairs in all. */
enum { USUAL_WORK = 20000000, LEAST_UNIFORM_ROWS = 1000 };

static bool count_and_discard(volley_pairs *list) {
    size_t *total = list->user;
    *total += list->count;
    list->count = 0;
    return *total <= MOST_PAIRS;
}

static size_t count_pairs(trial *self, const volley_batch *batch) {
    size_t total = 0;
    volley_index *index = arena_index(&self->memory);
    volley_pair buffer[COUNTING_BUFFER];
    volley_pairs list = {buffer, COUNTING_BUFFER, 0, count_and_discard, &total};
    require(volley_index_build(index, batch, NULL));
    const volley_status status = volley_index_pairs(index, NULL, &list);
    if (total + list.count > MOST_PAIRS) {
        fail(EXIT_TROUBLE,
             "%s: more than %s pairs overlap, which is the limit: are the sizes in "
             "the same unit as x and y?",
             self->options->scene, arena_number(&self->memory, MOST_PAIRS));
    }
    require(status);
    return total + list.count;
}

static void draw(trial *self, const scene_file *scene, const scene_colliders *colliders,
                 const volley_pairs *pairs) {
    uint64_t *hit = arena_array(&self->memory, VOLLEY_WORDS(scene->count), sizeof *hit);
    for (size_t i = 0; i < pairs->count; i++) {
        hit[pairs->items[i].a / 64] |= UINT64_C(1) << pairs->items[i].a % 64;
        hit[pairs->items[i].b / 64] |= UINT64_C(1) << pairs->items[i].b % 64;
    }
    scene_error error;
    if (!scene_write_svg(self->options->svg, scene, colliders, hit, self->options->scene, &error)) {
        fail(EXIT_TROUBLE, "%s: %s", self->options->svg, error.text);
    }
}

static void print_pairs(const scene_file *scene, const volley_pairs *pairs) {
    puts("line_a,line_b");
    for (size_t i = 0; i < pairs->count; i++) {
        printf("%zu,%zu\n", scene->rows[pairs->items[i].a].line,
               scene->rows[pairs->items[i].b].line);
    }
}

static void warn(const options *chosen, const scene_file *scene) {
    for (size_t i = 0; i < scene->warnings.count; i++) {
        fprintf(stderr, "volley-bench: %s: warning: %s\n", chosen->scene,
                scene->warnings.items[i].text);
    }
}

/* The times that work took, again, for all its rows together. */
static void add_whole_frames(trial *self, const workload *work) {
    workload *whole = add_workload(self, (workload){.name = work->name, .unit = "frame"});
    for (size_t i = 0; i < work->contender_count; i++) {
        const contender *timed = &work->contenders[i];
        add_contender(self, whole, (contender){.name = timed->name, .frames = timed->frames});
        for (size_t frame = 0; frame < timed->frames; frame++) {
            whole->contenders[i].nanoseconds[frame] = timed->nanoseconds[frame] * work->units;
        }
    }
}

static void time_pairs(trial *self, const scene_file *scene, const scene_colliders *colliders) {
    const options *chosen = self->options;
    crowd *input = arena_array(&self->memory, 1, sizeof *input);
    input->batch = volley_store_batch(colliders->store);
    const size_t frames = USUAL_WORK / (input->batch.count + count_pairs(self, &input->batch)) + 1;
    self->frames = frames < DEFAULT_FRAMES ? frames : DEFAULT_FRAMES;

    workload *work = add_pairs(self, "file", input, scene->count, chosen->threads);
    const bool compared = chosen->baselines && scene->count >= LEAST_UNIFORM_ROWS;
    const workload *uniform =
        compared ? add_crowd(self, "uniform", CROWD_UNIFORM, scene->count) : NULL;
    run_trial(self);
    /* Every figure is of the file's lines, though a solid is many rows to the library. */
    volley_pairs *pairs = last_pairs(work);
    scene_merge_pairs(colliders, pairs);
    work->found = (double)pairs->count;
    add_whole_frames(self, work);
    report_times(self);
    if (uniform != NULL) {
        report_awkwardness(self, work, uniform);
    }
    report_threading(self);

    self->finding = arena_text(
        &self->memory, "%s\n%s overlapping pair%s among %s collider%s, on", scene->description,
        arena_number(&self->memory, pairs->count), pairs->count == 1 ? "" : "s",
        arena_number(&self->memory, scene->count), scene->count == 1 ? "" : "s");
    for (size_t i = 0; i < chosen->backend_count; i++) {
        self->finding = arena_text(&self->memory, "%s%s %s", self->finding, i > 0 ? "," : "",
                                   chosen->backends[i]);
    }
    if (chosen->svg != NULL) {
        draw(self, scene, colliders, pairs);
    }
    if (chosen->pairs) {
        print_pairs(scene, pairs);
    }
}

void file_scene(trial *self) {
    const options *chosen = self->options;
    const scene_options reading = {.has_radius = chosen->radius >= 0,
                                   .radius = chosen->radius >= 0 ? chosen->radius : 0,
                                   .decimal = chosen->decimal,
                                   .ignored = chosen->ignored,
                                   .ignored_count = chosen->ignored_count,
                                   .relative_outlines = chosen->relative_outlines,
                                   .keep_origin = chosen->keep_origin};
    scene_error error;
    scene_file *scene = scene_read(chosen->scene, &reading, &error);
    scene_colliders colliders;
    if (scene == NULL || !scene_load(scene, &colliders, &error)) {
        fail(EXIT_TROUBLE, "%s: %s", chosen->scene, error.text);
    }
    warn(chosen, scene);
    if (!chosen->nearest) {
        time_pairs(self, scene, &colliders);
    } else if (colliders.store->kind == VOLLEY_CIRCLE) {
        ask_about_centres(self, colliders.store);
        self->finding = arena_text(&self->memory, "%s", scene->description);
    } else {
        fail(EXIT_TROUBLE, "%s: --nearest needs a file of points or circles", chosen->scene);
    }
    scene_release(&colliders);
    scene_destroy(scene);
}
