/* Finds a scene's header, and from it the separator, the columns and the kind of shape. */
#include "header.h"

#include "number.h"
#include "wkt.h"

/* The search tries each line with each separator, so these bound its cost. */
enum { MAX_HEADER_LINE = 100, MAX_HEADER_BYTES = 1 << 20 };

/* What QGIS and GeoPandas call a column of outlines. The first that a header has stands for wkt. */
static const char *const outline_aliases[] = {"wkt_geom", "geometry"};
enum { ALIAS_COUNT = sizeof outline_aliases / sizeof *outline_aliases };

/* How many fields the record names, or 0 unless x and y are among them, or a column of outlines if
 * its name is given. */
static size_t count_names(csv reader, const char *outlines) {
    bool named[FIELD_COUNT] = {false};
    size_t count = 0;
    if (span_size(reader.rest) > MAX_HEADER_BYTES) {
        reader.rest.end = reader.rest.start + MAX_HEADER_BYTES;
    }
    cell name;
    scene_error ignored;
    do {
        if (!csv_read(&reader, &name, &ignored)) {
            break;
        }
        for (field each = 0; each < (outlines != NULL ? FIELD_COUNT : FIRST_OPTIONAL); each++) {
            const char *word = each == FIELD_WKT ? outlines : field_names[each];
            if (!named[each] && (is_word(name.text, word) || is_almost_named(name.text, each))) {
                named[each] = true;
                count++;
            }
        }
    } while (reader.column > 0);
    return (named[FIELD_X] && named[FIELD_Y]) || named[FIELD_WKT] ? count : 0;
}

/* The separator that a first line such as sep=; states, or 0. */
static char stated_separator(span text) {
    span_take(&text, "\"");
    const bool stated = span_take(&text, "sep=") || span_take(&text, "SEP=");
    if (!stated || text.start == text.end || strchr("\r\n\"", *text.start) != NULL) {
        return '\0';
    }
    return *text.start;
}

static bool search(span text, const char *separators, const char *outlines, csv *found) {
    csv reader = {.rest = text, .line = 1};
    for (; reader.line <= MAX_HEADER_LINE && reader.rest.start < text.end; csv_skip_line(&reader)) {
        size_t most = 0;
        for (const char *separator = separators; *separator != '\0'; separator++) {
            reader.separator = *separator;
            const size_t count = count_names(reader, outlines);
            if (count > most) {
                most = count;
                *found = reader;
            }
        }
        if (most > 0) {
            return true;
        }
    }
    return false;
}

static bool find_header(span text, csv *found, scene_error *error) {
    const char stated[] = {stated_separator(text), '\0'};
    const char *separators = *stated != '\0' ? stated : ",;\t|";
    /* x and y come first, so that a title above them may mention WKT. */
    bool is_found = search(text, separators, NULL, found) ||
                    search(text, separators, field_names[FIELD_WKT], found);
    for (size_t i = 0; !is_found && i < ALIAS_COUNT; i++) {
        is_found = search(text, separators, outline_aliases[i], found);
    }
    if (is_found) {
        return true;
    }
    if (search(text, " ", NULL, found)) {
        return scene_fail(error, (place){found->line, 0, NULL},
                          "the columns are separated by spaces; use commas, semicolons or tabs");
    }
    csv first = {.rest = text, .line = 1};
    span shown;
    place where;
    do {
        where = (place){first.line, 0, NULL};
        shown.start = first.rest.start;
        csv_skip_line(&first);
        shown.end = first.rest.start;
    } while (span_is_blank(shown) && shown.end < text.end);
    while (shown.end > shown.start && (shown.end[-1] == '\n' || shown.end[-1] == '\r')) {
        shown.end--;
    }
    return scene_fail(error, where,
                      "found \"%s\", but none of the first %d lines is a header that names the "
                      "columns x and y, such as x,y,radius, or a column wkt, wkt_geom or geometry",
                      excerpt_of(shown).text, MAX_HEADER_LINE);
}

/* A name that is not UTF-8 can only be given as the messages show it. */
static bool is_given_as(span name, const char *given) {
    return is_same_name(name, span_of(given)) ||
           is_same_name(span_of(excerpt_of(name).text), span_of(given));
}

static bool is_ignored(span name, const scene_options *options) {
    for (size_t i = 0; i < options->ignored_count; i++) {
        if (is_given_as(name, options->ignored[i])) {
            return true;
        }
    }
    return false;
}

static bool next_name(const header *names, csv *reader, cell *name) {
    scene_error unused;
    const bool has_more = reader->column > 0 || reader->rest.start == names->names.rest.start;
    return has_more && csv_read(reader, name, &unused);
}

bool header_next_name(const header *names, csv *reader, cell *name) {
    while (next_name(names, reader, name)) {
        if (!is_ignored(name->text, names->options)) {
            return true;
        }
    }
    return false;
}

static bool check_ignored(const header *names, scene_error *error) {
    for (size_t i = 0; i < names->options->ignored_count; i++) {
        const char *given = names->options->ignored[i];
        bool found = false;
        cell name;
        for (csv reader = names->names; !found && next_name(names, &reader, &name);) {
            found = is_given_as(name.text, given);
        }
        if (!found) {
            return scene_fail(error, (place){names->line, 0, NULL},
                              "--ignore-column names \"%s\", but the header has no such column",
                              excerpt_of(span_of(given)).text);
        }
    }
    return true;
}

const char *header_name(const header *names, field which) {
    const bool is_alias = which == FIELD_WKT && names->outline_alias != NULL;
    return is_alias ? names->outline_alias : field_names[which];
}

place header_place(const header *names, field which) {
    return (place){names->line, names->column[which], header_name(names, which)};
}

void header_ignore(header *names, field which, const scene_error *why) {
    _Static_assert((int)FIELD_COUNT <= SCENE_MAX_WARNINGS, "each field may be ignored once");
    if (names->column[which] > 0) {
        scene_fail(&names->warnings.items[names->warnings.count++], header_place(names, which),
                   "ignored: %s", why->text);
        names->column[which] = 0;
    }
}

static bool check_misnamed(const header *names, const cell *almost, scene_error *error) {
    const bool lacks_angle = names->column[FIELD_HALF_WIDTH] > 0 &&
                             (names->column[FIELD_COS] == 0 || names->column[FIELD_SIN] == 0);
    for (field each = 0; each < FIRST_OPTIONAL; each++) {
        const bool matters = each != FIELD_DEGREES || lacks_angle;
        if (matters && names->column[each] == 0 && almost[each].where.line > 0) {
            const excerpt shown = excerpt_of(almost[each].text);
            return scene_fail(
                error, almost[each].where,
                "if \"%s\" holds %s, name it just that (no unit is converted); if not, "
                "pass --ignore-column \"%s\"",
                shown.text, field_names[each], shown.text);
        }
    }
    return true;
}

static bool find_rows(header *out, scene_error *error) {
    cell name;
    do {
        if (!csv_read(&out->rows, &name, error)) {
            return false;
        }
        out->width = name.where.column;
    } while (out->rows.column > 0);
    return true;
}

static void find_outline_alias(header *out) {
    for (size_t i = 0; i < ALIAS_COUNT; i++) {
        cell name;
        for (csv reader = out->names;
             out->column[FIELD_WKT] == 0 && header_next_name(out, &reader, &name);) {
            if (is_word(name.text, outline_aliases[i])) {
                out->column[FIELD_WKT] = name.where.column;
                out->outline_alias = outline_aliases[i];
            }
        }
    }
}

static bool read_names(header *out, scene_error *error) {
    cell name;
    cell almost[FIELD_COUNT] = {0};
    size_t repeat[FIELD_COUNT] = {0};
    for (csv reader = out->names; header_next_name(out, &reader, &name);) {
        for (field each = 0; each < FIELD_COUNT; each++) {
            if (is_almost_named(name.text, each)) {
                almost[each] = name;
            } else if (is_named(name.text, each) && out->column[each] == 0) {
                out->column[each] = name.where.column;
            } else if (is_named(name.text, each) && each >= FIRST_OPTIONAL) {
                repeat[each] = name.where.column;
            } else if (is_named(name.text, each)) {
                return scene_fail(error, name.where, "%s is already column %zu; remove one of them",
                                  field_names[each], out->column[each]);
            }
        }
    }
    find_outline_alias(out);
    for (field each = FIRST_OPTIONAL; each < FIELD_COUNT; each++) {
        if (repeat[each] > 0) {
            scene_error why;
            scene_fail(&why, NOWHERE, "column %zu has the same name", repeat[each]);
            header_ignore(out, each, &why);
        }
    }
    return check_misnamed(out, almost, error);
}

/* Sorting a sheet can move its header down among the rows, which must not pass for a title. */
static bool check_title(span text, csv found, const header *names, scene_error *error) {
    csv reader = {.rest = {text.start, found.rest.start}, .separator = found.separator, .line = 1};
    size_t numbers = 0;
    cell value;
    scene_error ignored;
    while (reader.rest.start < reader.rest.end && csv_read(&reader, &value, &ignored)) {
        const size_t column = value.where.column;
        numbers = column == 1 ? 0 : numbers;
        numbers += (column == names->column[FIELD_X] || column == names->column[FIELD_Y]) &&
                   (number_read(value.text, '.', NULL) || number_read(value.text, ',', NULL));
        const bool is_polygon = names->column[FIELD_X] == 0 && column == names->column[FIELD_WKT] &&
                                wkt_is_polygon(value.text);
        if (numbers == 2 || is_polygon) {
            return scene_fail(error, value.where,
                              "a row of numbers above the header, which is on line %zu",
                              names->line);
        }
    }
    return true;
}

static bool check_needs(const header *names, field one, field needed, scene_error *error) {
    return names->column[one] == 0 || names->column[needed] > 0 ||
           scene_fail(error, header_place(names, one), "this column needs a column %s beside it",
                      field_names[needed]);
}

/* Halving them would be a guess: x and y may then be a corner. */
static bool refuse_full_sizes(const header *names, scene_error *error) {
    cell name;
    for (csv reader = names->names; header_next_name(names, &reader, &name);) {
        if (is_word(name.text, "width") || is_word(name.text, "height") ||
            is_word(name.text, "w") || is_word(name.text, "h")) {
            return scene_fail(error, name.where,
                              "\"%s\" is a full size; boxes need half_width and half_height, with "
                              "x and y at the centre (for circles, add radius or pass --radius R)",
                              excerpt_of(name.text).text);
        }
    }
    return true;
}

static bool choose_plain_kind(header *names, scene_error *error) {
    const scene_options *options = names->options;
    if (!check_needs(names, FIELD_HALF_WIDTH, FIELD_HALF_HEIGHT, error) ||
        !check_needs(names, FIELD_HALF_HEIGHT, FIELD_HALF_WIDTH, error) ||
        !check_needs(names, FIELD_DEGREES, FIELD_HALF_WIDTH, error) ||
        !check_needs(names, FIELD_END_X, FIELD_END_Y, error) ||
        !check_needs(names, FIELD_END_Y, FIELD_END_X, error)) {
        return false;
    }
    const bool has_radius = names->column[FIELD_RADIUS] > 0;
    const bool has_ends = names->column[FIELD_END_X] > 0;
    if (names->column[FIELD_HALF_WIDTH] > 0) {
        names->kind = names->column[FIELD_DEGREES] > 0 ? VOLLEY_OBB : VOLLEY_AABB;
        if (has_radius || has_ends) {
            return scene_fail(error, header_place(names, has_ends ? FIELD_END_X : FIELD_RADIUS),
                              "this column is for %s, but half_width is for boxes; to mix kinds, "
                              "add a column kind",
                              has_ends ? "capsules" : "circles");
        }
        return !options->has_radius ||
               scene_fail(error, header_place(names, FIELD_HALF_WIDTH),
                          "these are boxes, which have no radius; leave out --radius");
    }
    names->kind = has_ends ? VOLLEY_CAPSULE : VOLLEY_CIRCLE;
    return has_radius || options->has_radius ||
           ((has_ends || refuse_full_sizes(names, error)) &&
            scene_fail(error, (place){names->line, 0, NULL},
                       "no size is given: add a column radius%s, or pass --radius R",
                       has_ends ? "" : " (or half_width and half_height)"));
}

static bool holds_polygons(const header *names) {
    const size_t *column = names->column;
    const bool has_radius = column[FIELD_RADIUS] > 0 || names->options->has_radius;
    const bool has_size = has_radius || column[FIELD_HALF_WIDTH] > 0;
    return column[FIELD_WKT] > 0 && !(column[FIELD_X] > 0 && has_size);
}

bool header_choose_kind(header *names, scene_error *error) {
    if (names->column[FIELD_KIND] == 0 && holds_polygons(names)) {
        names->kind = VOLLEY_INSTANCE;
    } else if (names->column[FIELD_KIND] == 0) {
        scene_error why;
        scene_fail(&why, NOWHERE, "other columns give a shape; to choose, add a column kind");
        header_ignore(names, FIELD_WKT, &why);
        if (!choose_plain_kind(names, error)) {
            return false;
        }
    }
    if (names->column[FIELD_RADIUS] > 0 && names->options->has_radius) {
        return scene_fail(error, header_place(names, FIELD_RADIUS),
                          "the file has its own radii; leave out --radius, or rename this column");
    }
    return check_needs(names, FIELD_X, FIELD_Y, error) &&
           check_needs(names, FIELD_Y, FIELD_X, error);
}

bool header_read(span text, const scene_options *options, header *out, scene_error *error) {
    csv found = {.rest = text};
    if (span_is_blank(text)) {
        return scene_fail(error, NOWHERE, "the file is empty");
    }
    if (!find_header(text, &found, error)) {
        return false;
    }
    *out = (header){.options = options, .line = found.line, .names = found, .rows = found};
    return find_rows(out, error) && check_ignored(out, error) && read_names(out, error) &&
           check_title(text, found, out, error);
}
