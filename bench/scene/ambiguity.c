/* Finds the columns beside outlines that may either place them or only describe them. */
#include "ambiguity.h"

static bool check_angle(const header *names, scene_error *error) {
    if (names->column[FIELD_DEGREES] > 0 || names->column[FIELD_COS] > 0) {
        return true;
    }
    cell name;
    for (csv reader = names->names; header_next_name(names, &reader, &name);) {
        if (is_almost_named(name.text, FIELD_DEGREES)) {
            const excerpt shown = excerpt_of(name.text);
            return scene_fail(error, name.where,
                              "\"%s\" beside outlines is ambiguous. To turn them about (0, 0), "
                              "name it degrees (no unit is converted); if they are already "
                              "turned, pass --ignore-column \"%s\"",
                              shown.text, shown.text);
        }
    }
    return true;
}

/* Map programs write each outline's centroid beside it. An offset falls within its outline only by
 * chance, so most rows decide. (0, 0) means the same either way. */
static bool check_positions(const header *names, const draft *rows, scene_error *error) {
    size_t within = 0;
    size_t outside = 0;
    size_t first_line = 0;
    for (size_t i = 0; i < rows->scene->count; i++) {
        const scene_row *row = &rows->scene->rows[i];
        const scene_point position = rows->placements[i].start;
        if (row->corner_count == 0 || (position.x == 0 && position.y == 0)) {
            continue;
        }
        if (!bounds_hold(draft_corner_bounds(rows, row->first_corner, row->corner_count),
                         position)) {
            outside++;
        } else if (within++ == 0) {
            first_line = row->line;
        }
    }
    return within == 0 || within < outside ||
           scene_fail(error, (place){first_line, names->column[FIELD_X], field_names[FIELD_X]},
                      "the outline already lies at x and y, so it is unclear whether they move "
                      "it. To add them to its corners, pass --relative-outlines; to leave it in "
                      "place, %s",
                      names->column[FIELD_KIND] > 0 ? "empty x and y in the rows of polygons"
                                                    : "pass --ignore-column x --ignore-column y");
}

bool ambiguity_check(const header *names, const draft *rows, scene_error *error) {
    return rows->scene->corner_count == 0 ||
           (check_angle(names, error) &&
            (names->options->relative_outlines || check_positions(names, rows, error)));
}
