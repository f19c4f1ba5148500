/* Decides which of the optional columns hold what their names mean. */
#include "optional.h"

#include "rotation.h"

/* What the filled cells of a column hold. cos stands for sin too. */
typedef struct tally {
    bool has_right;
    bool has_effect;   /* a right cell means something else than an empty one */
    scene_error wrong; /* the first such cell; its line is 0 if there is none */
} tally;

static void ignore_rotation(header *names, const scene_error *why) {
    header_ignore(names, FIELD_COS, why);
    header_ignore(names, FIELD_SIN, why);
}

static void ignore(header *names, field which, const scene_error *why) {
    if (which == FIELD_COS) {
        ignore_rotation(names, why);
    } else {
        header_ignore(names, which, why);
    }
}

static field_value value_when_empty(const record *row, field which, const header *names) {
    field_value value = value_default(which, names->options);
    scene_error unused;
    if (which == FIELD_END_RADIUS) {
        value = value_default(FIELD_RADIUS, names->options);
        if (record_has(row, FIELD_RADIUS)) {
            value_read(row->cells[FIELD_RADIUS], FIELD_RADIUS, names->decimal, &value, &unused);
        }
    }
    return value;
}

static bool read_effect(const record *row, field which, const header *names, bool *has_effect,
                        scene_error *error) {
    if (which == FIELD_COS) {
        const bool is_circle =
            record_has(row, FIELD_KIND) && is_word(row->cells[FIELD_KIND].text, "circle");
        volley_rotation rotation = {1, 0};
        const bool is_right = rotation_read(row, names->decimal, &rotation, error);
        *has_effect = rotation_turns(rotation) && !is_circle;
        return is_right;
    }
    const field_value empty = value_when_empty(row, which, names);
    field_value value = empty;
    const bool is_right = value_read(row->cells[which], which, names->decimal, &value, error);
    *has_effect = holds_bits(which) ? value.bits != empty.bits : value.number != empty.number;
    return is_right;
}

static void tally_row(const header *names, const record *row, tally *tallies) {
    /* Where rows name their kinds, an end_radius can mean nothing else, so it has to be right. */
    const field end = names->column[FIELD_KIND] > 0 ? FIELD_END_RADIUS : FIELD_WKT;
    for (field each = FIRST_OPTIONAL; each < end; each++) {
        const bool is_filled =
            record_has(row, each) || (each == FIELD_COS && record_has(row, FIELD_SIN));
        if (!is_filled || each == FIELD_SIN) {
            continue;
        }
        bool has_effect = false;
        scene_error why;
        if (read_effect(row, each, names, &has_effect, &why)) {
            tallies[each].has_right = true;
            tallies[each].has_effect = tallies[each].has_effect || has_effect;
        } else if (tallies[each].wrong.line == 0) {
            tallies[each].wrong = why;
        }
    }
}

static void check_partner(header *names, field one, field needed) {
    if (names->column[needed] == 0) {
        scene_error why;
        scene_fail(&why, NOWHERE, "it needs a usable column %s beside it", field_names[needed]);
        header_ignore(names, one, &why);
    }
}

static void check_filter(header *names) {
    check_partner(names, FIELD_LAYER, FIELD_MASK);
    check_partner(names, FIELD_MASK, FIELD_LAYER);
    check_partner(names, FIELD_GROUP, FIELD_LAYER);
}

static bool has_optional(const header *names) {
    for (field each = FIRST_OPTIONAL; each < FIELD_WKT; each++) {
        if (names->column[each] > 0) {
            return true;
        }
    }
    return false;
}

static void check_fit(header *names) {
    scene_error why;
    if (names->column[FIELD_DEGREES] > 0) {
        scene_fail(&why, NOWHERE, "degrees gives the angle");
        ignore_rotation(names, &why);
    }
    if (names->kind == VOLLEY_CIRCLE || names->kind == VOLLEY_CAPSULE) {
        scene_fail(&why, NOWHERE, "circles and capsules are not turned");
        ignore_rotation(names, &why);
    }
    if (names->column[FIELD_KIND] == 0 && names->kind != VOLLEY_CAPSULE) {
        scene_fail(&why, NOWHERE, "it needs the columns of a capsule beside it");
        header_ignore(names, FIELD_END_RADIUS, &why);
    }
    check_partner(names, FIELD_COS, FIELD_SIN);
    check_partner(names, FIELD_SIN, FIELD_COS);
}

/* Without layer or mask, the whole filter is lost. */
static bool is_missed(const tally *tallies, field which) {
    if (which == FIELD_LAYER || which == FIELD_MASK) {
        return tallies[FIELD_LAYER].has_effect || tallies[FIELD_MASK].has_effect ||
               tallies[FIELD_GROUP].has_effect;
    }
    return tallies[which].has_effect;
}

static void ignore_mistyped(header *names, const tally *tallies) {
    for (field each = FIRST_OPTIONAL; each < FIELD_WKT; each++) {
        const scene_error *wrong = &tallies[each].wrong;
        if (names->column[each] == 0 || wrong->line == 0) {
            continue;
        }
        if (is_missed(tallies, each) && names->doubt.line == 0) {
            const field named = wrong->column == names->column[FIELD_SIN] ? FIELD_SIN : each;
            names->doubt = *wrong;
            scene_offer_ignoring(&names->doubt, field_names[named]);
        }
        ignore(names, each, wrong);
    }
}

void optional_check(header *names) {
    check_fit(names);
    tally tallies[FIELD_WKT] = {{0}};
    record row;
    for (csv reader = names->rows; has_optional(names) && record_next(&reader, names, &row);) {
        tally_row(names, &row, tallies);
    }
    /* A column with no right cell is someone else's, and its partners are then of no use. */
    for (field each = FIRST_OPTIONAL; each < FIELD_WKT; each++) {
        if (tallies[each].wrong.line > 0 && !tallies[each].has_right) {
            ignore(names, each, &tallies[each].wrong);
        }
    }
    check_filter(names);
    ignore_mistyped(names, tallies);
    check_filter(names);
    if (names->kind == VOLLEY_AABB && names->column[FIELD_COS] > 0) {
        names->kind = VOLLEY_OBB;
    }
    if (names->kind == VOLLEY_CAPSULE && names->column[FIELD_END_RADIUS] > 0) {
        names->kind = VOLLEY_TAPER;
    }
}
