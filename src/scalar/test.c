/* The public test of one pair, which is the reference itself. */
#include "narrow/specialisations.h"
#include "scalar/overlap.h"
#include "shapes/status.h"

static bool test_any_pair(const volley_shape *a, const volley_shape *b) {
    return filter_passes(a, b) && volley_shape_status(a) == VOLLEY_OK &&
           volley_shape_status(b) == VOLLEY_OK && volley_reference_hit(a, b);
}

/* A copy whose kind, and whose lack of extras, the compiler can see. */
static inline volley_shape as_plain(const volley_shape *shape, volley_kind kind) {
    volley_shape plain = *shape;
    plain.kind = kind;
    plain.move_x = plain.move_y = plain.turn = plain.margin = 0;
    return plain;
}

/* Most pairs miss, and those need no check for validity. */
static inline bool test_plain_pair(const volley_shape *a, const volley_shape *b, volley_kind a_kind,
                                   volley_kind b_kind) {
    const volley_shape one = as_plain(a, a_kind), other = as_plain(b, b_kind);
    return filter_passes(a, b) && plain_shapes_touch(&one, &other) &&
           load_placed(at_shape(a), a_kind, false).valid &&
           load_placed(at_shape(b), b_kind, false).valid;
}

#define DEFINE_SINGLE_TEST(a, b)                                                                   \
    static ALL_INLINED bool test_##a##_##b(const volley_shape *one, const volley_shape *other) {   \
        return test_plain_pair(one, other, VOLLEY_##a, VOLLEY_##b);                                \
    }
EACH_PAIR(DEFINE_SINGLE_TEST)

typedef bool single_test(const volley_shape *a, const volley_shape *b);
#define LIST_SINGLE_TEST(a, b) [PAIR_##a##_##b] = test_##a##_##b,
static single_test *const single_tests[SPECIALISATIONS] = {[GENERAL_PAIR] = test_any_pair,
                                                           EACH_PAIR(LIST_SINGLE_TEST)};

bool volley_test(const volley_shape *a, const volley_shape *b) {
    if (a == NULL || b == NULL || !is_kind(a->kind) || !is_kind(b->kind)) {
        return false;
    }
    if (SMALL_BUILD || has_extras(a) || has_extras(b)) {
        return test_any_pair(a, b);
    }
    single_test *const listed = single_tests[specialisation_of(a->kind, b->kind, 0)];
    return listed != NULL ? listed(a, b)
                          : single_tests[specialisation_of(b->kind, a->kind, 0)](b, a);
}
