/* Reads a scene that must open or must be refused, and compares a field of all its rows. */
#ifndef TESTS_SCENE_PARSING_H
#define TESTS_SCENE_PARSING_H

#include <criterion/criterion.h>
#include <scene.h>
#include <string.h>

static inline scene_file *parse_with(const char *text, size_t size, scene_options options) {
    scene_error error;
    scene_file *scene = scene_parse(text, size, &options, &error);
    cr_assert_not_null(scene, "%s\n%s", text, error.text);
    return scene;
}

static inline scene_file *parse(const char *text) {
    return parse_with(text, strlen(text), (scene_options){0});
}

static inline scene_error expect_refusal(const char *text, size_t size, scene_options options,
                                         const char *why) {
    scene_error error;
    cr_assert_null(scene_parse(text, size, &options, &error), "accepted, but wanted: %s", why);
    cr_expect(strstr(error.text, why) == error.text, "wanted: %s\n   got: %s", why, error.text);
    return error;
}

#define REFUSED(text, why) expect_refusal(text, sizeof(text) - 1, (scene_options){0}, why)
#define REFUSED_WITH(text, why, ...)                                                               \
    expect_refusal(text, sizeof(text) - 1, (scene_options){__VA_ARGS__}, why)

#define EXPECT_COLUMN(scene, field, type, ...)                                                     \
    do {                                                                                           \
        const type expected[] = {__VA_ARGS__};                                                     \
        cr_assert_eq((scene)->count, sizeof expected / sizeof *expected);                          \
        for (size_t row = 0; row < (scene)->count; row++) {                                        \
            cr_expect_eq((scene)->rows[row].field, expected[row], #field " of row %zu", row);      \
        }                                                                                          \
    } while (0)

#endif
