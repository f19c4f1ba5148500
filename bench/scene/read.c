/* Loads a scene from a file or a pipe, never past the size limit. */
#define _POSIX_C_SOURCE 200809L

#include "message.h"

#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/stat.h>

/* The caller frees *bytes, after a failure too. */
static bool load(FILE *file, char **bytes, size_t *size, scene_error *error) {
    struct stat about;
    if (fstat(fileno(file), &about) == 0 && about.st_size > (off_t)SCENE_MAX_BYTES) {
        return scene_fail_too_large(error);
    }
    /* A pipe has no size to ask for: one byte past the limit shows that it is too long. */
    for (size_t capacity = 1 << 16; !feof(file); capacity *= 2) {
        capacity = capacity < SCENE_MAX_BYTES ? capacity : SCENE_MAX_BYTES + 1;
        char *grown = realloc(*bytes, capacity);
        if (grown == NULL) {
            return scene_fail(error, NOWHERE, "out of memory");
        }
        *bytes = grown;
        *size += fread(grown + *size, 1, capacity - *size, file);
        if (ferror(file)) {
            return scene_fail(error, NOWHERE, "cannot read the file: %s", strerror(errno));
        }
        if (*size > SCENE_MAX_BYTES) {
            return scene_fail_too_large(error);
        }
    }
    return true;
}

scene_file *scene_read(const char *path, const scene_options *options, scene_error *error) {
    const bool is_standard_input = strcmp(path, "-") == 0;
    FILE *file = is_standard_input ? stdin : fopen(path, "rb");
    if (file == NULL) {
        scene_fail(error, NOWHERE, "cannot open the file: %s", strerror(errno));
        return NULL;
    }
    char *bytes = NULL;
    size_t size = 0;
    const bool loaded = load(file, &bytes, &size, error);
    if (!is_standard_input) {
        fclose(file);
    }
    scene_file *scene = loaded ? scene_parse(bytes, size, options, error) : NULL;
    free(bytes);
    return scene;
}
