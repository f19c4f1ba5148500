/* Fuzzes the reader of scene files: any bytes give valid rows or one clean line of explanation. */
#undef NDEBUG
#include "input.h"

#include <assert.h>
#include <locale.h>
#include <scene.h>
#include <stdlib.h>
#include <string.h>

static void require_clean(const char *text) {
    assert(text[0] != '\0');
    for (const char *letter = text; *letter != '\0'; letter++) {
        assert((unsigned char)*letter >= ' ' && *letter != 0x7f);
    }
    static bool has_utf8;
    has_utf8 = has_utf8 || setlocale(LC_CTYPE, "C.UTF-8") != NULL;
    assert(!has_utf8 || mbstowcs(NULL, text, 0) != (size_t)-1);
}

static void require_clean_message(const scene_error *error) {
    assert(memchr(error->text, '\0', sizeof error->text) != NULL);
    require_clean(error->text);
}

static void require_valid_scene(const scene_file *scene) {
    assert(scene->count > 0);
    for (size_t row = 1; row < scene->count; row++) {
        assert(scene->rows[row - 1].line < scene->rows[row].line);
    }
    require_clean(scene->description);
    assert(scene->warnings.count <= scene->ignored_columns);
    for (size_t i = 0; i < scene->warnings.count; i++) {
        require_clean_message(&scene->warnings.items[i]);
    }
    scene_error error;
    scene_colliders colliders;
    const bool loaded = scene_load(scene, &colliders, &error);
    assert(loaded);
    const volley_store *store = colliders.store;
    assert(store->count == scene->count - scene->solid_count + scene->part_count);
    assert(store->id[0] == 0 && store->id[store->count - 1] == scene->count - 1);
    for (size_t i = 1; i < store->count; i++) {
        assert(store->id[i] == store->id[i - 1] + 1 ||
               (store->id[i] == store->id[i - 1] && store->group[i] != 0 &&
                store->group[i] == store->group[i - 1]));
    }
    scene_release(&colliders);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    static const char *const ignored[] = {"x", "y"};
    static const scene_options choices[] = {
        {0},
        {.has_radius = true, .radius = 0.5F},
        {.decimal = '.', .relative_outlines = true},
        {.has_radius = true, .decimal = ',', .keep_origin = true},
        {.ignored = ignored, .ignored_count = 2}};
    for (size_t i = 0; i < sizeof choices / sizeof *choices; i++) {
        scene_error error;
        memset(&error, 1, sizeof error);
        scene_file *scene = scene_parse(data, size, &choices[i], &error);
        if (scene == NULL) {
            require_clean_message(&error);
        } else {
            require_valid_scene(scene);
        }
        scene_destroy(scene);
    }
    return 0;
}
