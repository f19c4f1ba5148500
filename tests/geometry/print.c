/* Prints a trial as C to paste into a test. */
#include "fields.h"
#include "geometries.h"
#include "shrink.h"

#include <inttypes.h>
#include <math.h>

/* A trial with more rows is replayed from its seed. */
enum { MOST_PRINTED = 200 };

static const char *kind_name(volley_kind kind) {
    static const char *const names[] = {
        [VOLLEY_CIRCLE] = "VOLLEY_CIRCLE",     [VOLLEY_AABB] = "VOLLEY_AABB",
        [VOLLEY_OBB] = "VOLLEY_OBB",           [VOLLEY_CAPSULE] = "VOLLEY_CAPSULE",
        [VOLLEY_ELLIPSE] = "VOLLEY_ELLIPSE",   [VOLLEY_TAPER] = "VOLLEY_TAPER",
        [VOLLEY_INSTANCE] = "VOLLEY_INSTANCE", [ANY_KIND] = "ANY_KIND",
    };
    return names[kind];
}

static void print_number(double value) {
    if (isfinite(value)) {
        const bool looks_whole = value == floor(value) && fabs(value) < 1e9;
        (void)fprintf(stderr, "%.9g%sF", value, looks_whole ? ".0" : "");
    } else {
        (void)fprintf(stderr, "%s%s", signbit(value) ? "-" : "", isnan(value) ? "NAN" : "INFINITY");
    }
}

/* A geometry that is in the atlas is left to print_geometry. */
static void print_fields(const volley_shape *shape) {
    (void)fprintf(stderr, ".kind = %s", kind_name(shape->kind));
    for (const field *which = fields; which < fields + FIELD_COUNT; which++) {
        const uint32_t bits = field_bits(shape, which);
        if (bits == 0 || (!uses(shape->kind, which) && bits == which->neutral) ||
            (which->role == GEOMETRY && recipe_of(shape)->form != ABSENT)) {
            continue;
        }
        (void)fprintf(stderr, ", .%s = ", which->name);
        if (is_float(which)) {
            print_number(field_value(shape, which));
        } else {
            (void)fprintf(stderr, "0x%" PRIx32, bits);
        }
    }
}

static void print_points(size_t count, const float *points) {
    for (size_t i = 0; i < 2 * count; i++) {
        print_number((double)points[i]);
        (void)fprintf(stderr, ", ");
    }
}

static void print_geometry(const recipe *made) {
    switch (made->form) {
    case ABSENT:
        return;
    case COPY:
        (void)fprintf(stderr, ",\n         .geometry = add_copy((volley_shape){");
        print_fields(&made->shape);
        (void)fprintf(stderr, "})");
        return;
    case POLYGON:
        (void)fprintf(stderr, ",\n         .geometry = add_hull(%zu, (float[]){", made->count);
        print_points(made->count, made->points);
        (void)fprintf(stderr, "}, ");
        print_number((double)made->radius);
        (void)fprintf(stderr, ")");
        return;
    case EDGE:
        (void)fprintf(stderr, ",\n         .geometry = add_edge(%d, %d, (float[]){",
                      made->joined[0], 2 + made->joined[0] + made->joined[1]);
        print_points(made->joined[0], made->beyond[0]);
        print_points(2, made->points);
        print_points(made->joined[1], made->beyond[1]);
        (void)fprintf(stderr, "})");
        return;
    }
}

static void print_side(const char *name, const side *rows) {
    (void)fprintf(stderr, "    volley_shape %s[] = {\n", name);
    for (size_t row = 0; row < rows->count; row++) {
        const volley_shape *shape = &rows->rows[row];
        (void)fprintf(stderr, "        {");
        print_fields(shape);
        print_geometry(recipe_of(shape));
        (void)fprintf(stderr, "%s},\n",
                      shape->kind == VOLLEY_INSTANCE ? ", .atlas = shared_atlas()" : "");
    }
    (void)fprintf(stderr, "%s    };\n", rows->count == 0 ? "        {0},\n" : "");
}

void print_as_c(const char *name, const trial *input) {
    if (input->a.count + input->b.count > MOST_PRINTED) {
        (void)fprintf(stderr, "    It still has %zu and %zu rows: too many to print.\n",
                      input->a.count, input->b.count);
        return;
    }
    print_side("a", &input->a);
    print_side("b", &input->b);
    (void)fprintf(stderr,
                  "    const trial input = {{%s, %zu, a}, {%s, %zu, b}, 0x%" PRIx64 "U};\n"
                  "    STEP(attempt(%s, &input));\n",
                  kind_name(input->a.kind), input->a.count, kind_name(input->b.kind),
                  input->b.count, input->detail, name);
}
