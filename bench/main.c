/* volley-bench: runs the scenes that the command line asks for and prints their figures. */
#include "catalogue.h"
#include "engine/fail.h"
#include "output/output.h"

#include <errno.h>
#include <string.h>
#include <sys/stat.h>

static void check_built_in(const options *chosen) {
    if (chosen->radius >= 0 || chosen->decimal != 0 || chosen->pairs || chosen->svg != NULL ||
        chosen->ignored_count > 0 || chosen->relative_outlines || chosen->keep_origin ||
        chosen->nearest) {
        fail(EXIT_USAGE,
             "--radius, --decimal, --ignore-column, --relative-outlines, --keep-origin, --pairs, "
             "--nearest and --svg need --scene FILE.csv");
    }
    const scene_entry *entry = next_scene(chosen->scene, NULL);
    while (entry != NULL && strcmp(entry->group, "pairs") != 0 &&
           strcmp(entry->name, "pile-threads") != 0) {
        entry = next_scene(chosen->scene, entry);
    }
    if (chosen->threads > 0 && entry == NULL) {
        fail(EXIT_USAGE, "--threads is for the scenes of the group pairs, pile-threads and files");
    }
}

static void check_file(const options *chosen) {
    struct stat scene;
    struct stat drawing;
    const bool exists = stat(chosen->scene, &scene) == 0;
    if (!exists && strpbrk(chosen->scene, "./") == NULL && strcmp(chosen->scene, "-") != 0) {
        fail(EXIT_USAGE, "no scene or file '%s': --help lists the scenes", chosen->scene);
    }
    if (chosen->count > 0) {
        fail(EXIT_USAGE, "--count is for built-in scenes: a file has its own rows");
    }
    if (chosen->json && chosen->pairs) {
        fail(EXIT_USAGE, "--json and --pairs both want standard output: choose one");
    }
    if (chosen->nearest && (chosen->pairs || chosen->svg != NULL || chosen->threads > 0)) {
        fail(EXIT_USAGE, "--nearest finds no pairs, so it takes no --pairs, --svg or --threads");
    }
    if (exists && chosen->svg != NULL && stat(chosen->svg, &drawing) == 0 &&
        scene.st_dev == drawing.st_dev && scene.st_ino == drawing.st_ino) {
        fail(EXIT_USAGE, "--svg %s would overwrite the scene itself", chosen->svg);
    }
}

static void run_scenes(const options *chosen) {
    const scene_entry file = {
        chosen->scene, "", chosen->nearest ? "the nearest of its points" : "rebuild and all pairs",
        file_scene};
    const scene_entry *entry = next_scene(chosen->scene, NULL);
    if (entry != NULL) {
        check_built_in(chosen);
    } else {
        check_file(chosen);
        entry = &file;
    }
    const output_format *format = chosen->json ? &json_format : &table_format;
    FILE *stream = chosen->pairs ? stderr : stdout;
    const machine host = describe_machine();
    for (size_t number = 0; entry != NULL; number++) {
        trial current = {.options = chosen, .frames = DEFAULT_FRAMES, .patience = 2};
        entry->run(&current);
        if (number == 0) {
            format->begin(stream, &host);
        }
        format->scene(stream, number, entry->name, entry->summary, &current);
        fflush(stream);
        arena_release(&current.memory);
        entry = entry == &file ? NULL : next_scene(chosen->scene, entry);
    }
    format->end(stream);
}

int main(int count, char **arguments) {
    const options chosen = parse_options(count, arguments);
    if (chosen.help) {
        print_flags();
        print_scenes();
    } else {
        run_scenes(&chosen);
    }
    if (fflush(stdout) != 0 || ferror(stdout)) {
        fail(EXIT_TROUBLE, "cannot write the output: %s", strerror(errno));
    }
    return 0;
}
