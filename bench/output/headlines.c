/* Sums up the main result of each leading scene in sentences, for the end of the run. */
#include "output.h"

#include "baselines/peers.h"
#include "engine/figures.h"

#include <string.h>

typedef struct headline {
    const char *scene;
    const char *workload;       /* NULL for the scene's first, and if it has none of this name */
    const char *before, *after; /* the words around the number of rows */
} headline;

static const headline headlines[] = {
    {"scan", "geometric mean", "Testing one shape against", "rows"},
    {"uniform", "100,000 rows", "Rebuilding the index and listing all pairs of", "circles"},
    {"manifolds", NULL, "Finding the contact points of", "pairs of boxes"},
    {"rays", NULL, "Casting one ray a call through", "upright boxes"},
    {"nearest", NULL, "Finding the nearest of", "points"},
    {"areas", NULL, "Finding what is in a small area among", "boxes"},
};

static const char *const descriptions[][2] = {
    {"per-pair loop", "a loop that tests one pair at a time"},
    {"auto-vector", "a loop that the compiler vectorised"},
    {"grid", "a uniform grid"},
    {"AVX2 grid", "a uniform grid in hand-written AVX2"},
    {"Hilbert tree", "a packed Hilbert tree in hand-written AVX2"},
};

/* It outlasts the scenes' arenas. */
static arena kept;
static const char *sentences;

static const char *describe(const char *baseline) {
    for (size_t i = 0; i < sizeof descriptions / sizeof *descriptions; i++) {
        if (strcmp(baseline, descriptions[i][0]) == 0) {
            return descriptions[i][1];
        }
    }
    return title_of(&kept, baseline);
}

static const workload *choose_workload(const trial *done, const char *name) {
    for (size_t i = 0; i < done->workload_count && name != NULL; i++) {
        if (strcmp(done->workloads[i]->name, name) == 0) {
            return done->workloads[i];
        }
    }
    return done->workloads[0];
}

static void write_headline(const headline *words, trial *done) {
    static const char speed_up[] = "speed-up over ";
    const workload *work = choose_workload(done, words->workload);
    const size_t rows = work->rows > 0 ? work->rows : done->workloads[0]->rows;
    const char *backend = work->contenders[0].name;
    for (const figure *item = done->figures; item != NULL; item = item->next) {
        if (strcmp(item->workload, work->name) != 0 || strcmp(item->contender, backend) != 0) {
            continue;
        }
        if (!item->is_ratio) {
            sentences = arena_text(
                &kept, "%s%s %s %s takes volley %.*f %s with %s.\n",
                sentences != NULL ? sentences : "\n", words->before, arena_number(&kept, rows),
                words->after, decimals_for(item->median), item->median, item->measure, backend);
        } else if (strncmp(item->measure, speed_up, strlen(speed_up)) == 0) {
            sentences = arena_text(&kept, "%s  That is %.*f times the speed of %s.\n", sentences,
                                   decimals_for(item->median), item->median,
                                   describe(item->measure + strlen(speed_up)));
        }
    }
}

void note_headline(const char *scene, trial *done) {
    for (size_t i = 0; i < sizeof headlines / sizeof *headlines; i++) {
        if (strcmp(scene, headlines[i].scene) == 0) {
            write_headline(&headlines[i], done);
        }
    }
}

void print_headlines(FILE *stream) {
    if (sentences != NULL) {
        fputs(sentences, stream);
    }
    sentences = NULL;
    arena_release(&kept);
}
