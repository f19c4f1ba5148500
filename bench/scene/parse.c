/* Takes a file's bytes through the steps that make a scene of them. */
#include "describe.h"
#include "encoding.h"
#include "labels.h"
#include "value.h"

#include <stdlib.h>

static bool check_doubt(const header *names, scene_error *error) {
    if (names->doubt.line > 0) {
        *error = names->doubt;
    }
    return names->doubt.line == 0;
}

static scene_file *read_scene(header *names, scene_error *error) {
    scene_file *scene = read_with_or_without_kinds(names, error);
    if (scene != NULL && check_doubt(names, error) && describe_scene(names, scene, error)) {
        return scene;
    }
    scene_destroy(scene);
    return NULL;
}

static bool check_arguments(size_t size, const scene_options *options, scene_error *error) {
    if (size > SCENE_MAX_BYTES) {
        return scene_fail_too_large(error);
    }
    if (options->has_radius && !(options->radius >= 0 && options->radius <= LARGEST)) {
        return scene_fail(error, NOWHERE, "--radius must be from 0 to 2^30");
    }
    return options->decimal == '\0' || options->decimal == '.' || options->decimal == ',' ||
           scene_fail(error, NOWHERE, "--decimal must be point or comma");
}

scene_file *scene_parse(const void *bytes, size_t size, const scene_options *options,
                        scene_error *error) {
    const scene_options given = options != NULL ? *options : (scene_options){0};
    if (!check_arguments(size, &given, error)) {
        return NULL;
    }
    const char *start = size > 0 ? bytes : "";
    span text = {start, start + size};
    char *copy = NULL;
    header names;
    scene_file *scene = NULL;
    if (encoding_decode(&text, &copy, error) && header_read(text, &given, &names, error)) {
        scene = read_scene(&names, error);
    }
    free(copy);
    return scene;
}

void scene_destroy(scene_file *scene) {
    if (scene != NULL) {
        free(scene->rows);
        free(scene->corners);
        free(scene->rings);
        free(scene->description);
        free(scene);
    }
}
