/* Makes a story's rows, and changes them. */
#undef NDEBUG
#include "story.h"

#include "../robustness/each.h"

#include <assert.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

enum { COLUMN_ROOM = sizeof(volley_shape) / sizeof(float) };

static float pick(dice *random, float low, float high) {
    return (float)between(random, (double)low, (double)high);
}

static size_t capacity_of(const story *own) { return 2 * own->usual_count + 8; }

static void set_sizes(volley_shape *shape, float unit, dice *random) {
    const float scale = one_in(random, 100) ? 0 : unit;
    shape->radius = scale * pick(random, 0.3F, 0.7F);
    shape->end_radius = scale * pick(random, 0.1F, 0.7F);
    shape->half_width = scale * pick(random, 0.3F, one_in(random, 50) ? 5 : 0.9F);
    shape->half_height = scale * pick(random, 0.2F, 0.6F);
    shape->end_x = shape->x + unit * pick(random, -1, 1);
    shape->end_y = shape->y + unit * pick(random, -1, 1);
    const volley_rotation rotation = volley_degrees(pick(random, 0, 360));
    static const float directions[] = {1, 1, 1, 1, 0, 0.01F, 300, 0x1p100F, 0x1p-72F, 0x1p-135F};
    const float length = shape->kind == VOLLEY_INSTANCE
                             ? pick(random, 0.4F, 1.4F)
                             : directions[below(random, sizeof directions / sizeof *directions)];
    shape->half_width *= one_in(random, 4) ? -1 : 1;
    shape->cos = length * rotation.cos;
    shape->sin = length * rotation.sin;
}

/* Some lie far from their frame's origin, so that a small turn moves them a long way. */
static void add_geometry(story *own) {
    const float unit = own->unit;
    const float x = one_in(&own->random, 4) ? unit * pick(&own->random, -6, 6) : 0;
    float points[2 * 12];
    for (size_t i = 0; i < sizeof points / sizeof *points; i++) {
        points[i] = (i % 2 == 0 ? x : 0) + unit * pick(&own->random, -0.8F, 0.8F);
    }
    const size_t choice = below(&own->random, 9);
    uint32_t numbers[2];
    if (choice < VOLLEY_TAPER) {
        volley_shape shape = volley_circle(x, 0, 0);
        shape.kind = (volley_kind)(VOLLEY_CIRCLE + choice);
        set_sizes(&shape, unit, &own->random);
        assert(volley_atlas_add(own->atlas, &shape, numbers) == VOLLEY_OK);
    } else if (choice == VOLLEY_TAPER) {
        assert(volley_atlas_add_chain(own->atlas, 3, points, false, numbers) == VOLLEY_OK);
    } else {
        const size_t count = 3 + below(&own->random, 10);
        const float radius = one_in(&own->random, 3) ? unit / 8 : 0;
        assert(volley_atlas_add_hull(own->atlas, count, points, radius, numbers) == VOLLEY_OK);
    }
}

static void make_atlas(story *own) {
    volley_atlas_destroy(own->atlas);
    own->atlas = volley_atlas_create(NULL);
    assert(own->atlas != NULL);
    for (size_t i = 0; i < STORY_GEOMETRIES; i++) {
        add_geometry(own);
    }
}

static void set_filter(volley_shape *shape, dice *random) {
    shape->layer = 1 + (uint32_t)below(random, 3);
    shape->mask = one_in(random, 4) ? 1 + (uint32_t)below(random, 3) : UINT32_MAX;
    shape->group = one_in(random, 3) ? (uint32_t)below(random, 3) : 0;
}

static void set_motion(volley_shape *shape, float unit, dice *random) {
    shape->move_x = unit * pick(random, -0.4F, 0.4F);
    shape->move_y = unit * pick(random, -0.4F, 0.4F);
}

static volley_shape new_row(story *own) {
    volley_shape shape = volley_circle(0, 0, 0);
    shape.kind = own->kind;
    shape.x = own->corner + pick(&own->random, 0, own->side);
    shape.y = pick(&own->random, 0, own->side) - own->corner;
    shape.geometry = 1 + (uint32_t)below(&own->random, STORY_GEOMETRIES + 4);
    set_sizes(&shape, own->unit, &own->random);
    return shape;
}

/* In no order, and some alike but for their top bits. */
static uint64_t new_handle(story *own) {
    const uint64_t number = own->handles_given++;
    return number % 2 ? scramble(number) | 1 : number << 40;
}

/* In some stories the optional columns hold nothing until an event fills them. */
static void make_rows(story *own) {
    const bool neutral = one_in(&own->random, 3);
    own->count = own->usual_count;
    own->saved_count = 0;
    for (size_t row = 0; row < own->count; row++) {
        volley_shape *const shape = &own->rows[row].shape;
        own->rows[row] = (story_row){new_row(own), new_handle(own)};
        if (!neutral) {
            shape->margin = own->unit * pick(&own->random, 0, 0.1F);
            set_motion(shape, own->unit, &own->random);
            set_filter(shape, &own->random);
        }
    }
}

story begin_story(volley_kind kind, unsigned with, size_t count, uint64_t seed) {
    static const float units[] = {1, 1, 1, 0x1p-20F, 0x1p20F};
    story own = {.random = {seed}, .kind = kind, .with = with, .usual_count = count};
    own.unit = units[below(&own.random, sizeof units / sizeof *units)];
    own.corner = own.unit <= 1 && one_in(&own.random, 3) ? own.unit * 30000 : 0;
    own.side = own.unit * sqrtf((float)count);
    own.has_handles = scramble(seed) % 2 != 0;
    own.rows = calloc(capacity_of(&own), sizeof *own.rows);
    own.shown = calloc(capacity_of(&own), sizeof *own.shown);
    own.handles = calloc(capacity_of(&own), sizeof *own.handles);
    own.changed.items = calloc(2 * capacity_of(&own), sizeof *own.changed.items);
    own.saved = calloc(capacity_of(&own), sizeof *own.saved);
    own.columns = calloc(capacity_of(&own) * COLUMN_ROOM, sizeof *own.columns);
    assert(own.rows != NULL && own.saved != NULL && own.shown != NULL && own.columns != NULL &&
           own.handles != NULL && own.changed.items != NULL);
    make_atlas(&own);
    make_rows(&own);
    return own;
}

void end_story(story *own) {
    free(own->rows);
    free(own->shown);
    free(own->handles);
    free(own->changed.items);
    free(own->saved);
    free(own->columns);
    volley_atlas_destroy(own->atlas);
}

static void shift(volley_shape *shape, float reach, dice *random) {
    const float x = pick(random, -reach, reach);
    const float y = pick(random, -reach, reach);
    shape->x += x;
    shape->end_x += x;
    shape->y += y;
    shape->end_y += y;
}

static void turn(volley_shape *shape, float degrees) {
    const volley_rotation by = volley_degrees(degrees);
    const float cosine = shape->cos * by.cos - shape->sin * by.sin;
    shape->sin = shape->cos * by.sin + shape->sin * by.cos;
    shape->cos = cosine;
    const float x = shape->end_x - shape->x;
    const float y = shape->end_y - shape->y;
    shape->end_x = shape->x + (x * by.cos - y * by.sin);
    shape->end_y = shape->y + (x * by.sin + y * by.cos);
}

static void swell(volley_shape *shape, float unit, dice *course) {
    float *const sizes[] = {&shape->radius,      &shape->end_radius, &shape->half_width,
                            &shape->half_height, &shape->margin,     &shape->move_x};
    float *const size = sizes[below(course, sizeof sizes / sizeof *sizes)];
    *size += unit * pick(course, -0.005F, 0.015F);
    if (shape->kind == VOLLEY_INSTANCE && one_in(course, 2)) {
        shape->cos *= 1.004F;
        shape->sin *= 1.004F;
    }
}

void move_rows(story *own, pace how) {
    for (size_t row = 0; row < own->count; row++) {
        volley_shape *const shape = &own->rows[row].shape;
        dice course = {row};
        if (how == FEW_MOVE && one_in(&own->random, 50)) {
            shift(shape, own->unit / 2, &own->random);
        } else if (how == JITTERING) {
            shift(shape, own->unit / 200, &own->random);
            turn(shape, pick(&own->random, -0.1F, 0.1F));
        } else if (how == DRIFTING || (how == HALF_DRIFT && one_in(&course, 2))) {
            shift(shape, own->unit / 150, &course);
        } else if (how == TURNING) {
            turn(shape, pick(&course, -0.5F, 0.5F));
        } else if (how == SWELLING) {
            swell(shape, own->unit, &course);
        } else if (how == RUSHING) {
            shift(shape, own->unit, &own->random);
        }
    }
}

static void befall_row(story *own, event what, volley_shape *shape) {
    static const float bad[] = {NAN, INFINITY, -0x1p31F, 0x1p30F, -0.0F};
    float *const numbers[] = {&shape->x, &shape->y, &shape->radius, &shape->cos, &shape->margin};
    const size_t which = below(&own->random, sizeof numbers / sizeof *numbers);
    if (what == TELEPORTS) {
        *shape = new_row(own);
    } else if (what == BAD_NUMBERS) {
        *numbers[which] = bad[below(&own->random, sizeof bad / sizeof *bad)];
    } else if (what == SWITCHES) {
        shape->layer = shape->layer == 0;
    } else if (what == NEW_SIZES) {
        set_sizes(shape, own->unit, &own->random);
    } else if (what == NEW_MARGINS) {
        shape->margin = pick(&own->random, 0, own->unit);
    } else if (what == NEW_MOTION) {
        set_motion(shape, 8 * own->unit, &own->random);
    } else {
        set_filter(shape, &own->random);
    }
}

static void use_next_backend(void) {
    size_t place = 0;
    while (strcmp(volley_backend_name(place), volley_backend()) != 0) {
        place++;
    }
    const char *const next = volley_backend_name(place + 1);
    assert(volley_use_backend(next != NULL ? next : volley_backend_name(0)) == VOLLEY_OK);
}

static void save_or_roll_back(story *own) {
    if (own->saved_count == 0) {
        own->saved_count = own->count;
        memcpy(own->saved, own->rows, own->count * sizeof *own->rows);
    } else {
        own->count = own->saved_count;
        own->saved_count = 0;
        memcpy(own->rows, own->saved, own->count * sizeof *own->rows);
    }
}

/* Events befall the same few rows, so that what one did the next may undo. */
static story_row *unlucky_row(story *own) {
    const size_t place = below(&own->random, 8);
    return &own->rows[place == 0 ? own->count - 1 : scramble(place) % own->count];
}

static void change_geometries(story *own) {
    if (!one_in(&own->random, 4)) {
        (void)volley_atlas_remove(own->atlas, (uint32_t)below(&own->random, STORY_GEOMETRIES));
    }
    if (!one_in(&own->random, 4)) {
        add_geometry(own);
    }
}

static void add_rows(story *own, size_t some) {
    /* Some come back just as they left. */
    for (size_t i = 0; i < some && own->count < capacity_of(own); i++, own->count++) {
        if (own->rows[own->count].shape.kind != own->kind || one_in(&own->random, 2)) {
            own->rows[own->count].shape = new_row(own);
        }
        own->rows[own->count].handle = new_handle(own);
    }
}

static void swap_rows(story_row *one, story_row *other) {
    const story_row first = *one;
    *one = *other;
    *other = first;
}

static void rearrange_rows(story *own, event what, size_t some) {
    story_row *const unlucky = unlucky_row(own);
    const size_t place = (size_t)(unlucky - own->rows);
    if (what == ROW_REMOVED) {
        *unlucky = own->rows[--own->count];
    } else if (what == ROWS_CLOSE_UP && place + some < own->count) {
        own->count -= some;
        memmove(unlucky, unlucky + some, (own->count - place) * sizeof *unlucky);
    } else if (what == ROWS_SWAP) {
        swap_rows(unlucky, &own->rows[below(&own->random, own->count)]);
    }
    for (size_t row = 1; what == ROWS_SHUFFLED && row < own->count; row++) {
        swap_rows(&own->rows[row], &own->rows[below(&own->random, row + 1)]);
    }
}

static void scroll_rows(story *own) {
    const float reach = one_in(&own->random, 4) ? 0 : 6 * own->unit;
    const float x = pick(&own->random, -reach, reach);
    const float y = pick(&own->random, -reach, reach);
    for (size_t row = 0; row < own->count; row++) {
        if (row % 8 != 0) {
            own->rows[row].shape.move_x = x;
            own->rows[row].shape.move_y = y;
        }
    }
}

void befall(story *own, event what) {
    const size_t some = 1 + below(&own->random, one_in(&own->random, 4) ? own->usual_count : 3);
    if (what >= TELEPORTS && what <= NEW_FILTERS) {
        for (size_t i = 0; i < 3 && own->count > 0; i++) {
            befall_row(own, what, &unlucky_row(own)->shape);
        }
    } else if (what == ALL_SCROLL) {
        scroll_rows(own);
    } else if (what == NEW_GEOMETRIES) {
        change_geometries(own);
    } else if (what == MORE_ROWS) {
        add_rows(own, some);
    } else if (what == FEWER_ROWS && some < own->count) {
        own->count -= some;
    } else if (what >= ROW_REMOVED && what <= ROWS_SHUFFLED && own->count > 0) {
        rearrange_rows(own, what, some);
    } else if (what == SAVE_OR_ROLL_BACK) {
        save_or_roll_back(own);
    } else if (what == NEW_LAYOUT) {
        own->strided = !own->strided;
    } else if (what == NEW_BACKEND) {
        use_next_backend();
    } else if (what == NEW_ATLAS) {
        make_atlas(own);
    } else if (what == NEW_COLUMNS) {
        own->with ^= flag_set((size_t)1 << below(&own->random, 3));
    } else if (what == HANDLES_OR_NONE) {
        own->has_handles = !own->has_handles;
    } else if (what == NEW_KIND) {
        own->kind = (volley_kind)(VOLLEY_CIRCLE + below(&own->random, STORY_KINDS));
        for (size_t row = 0; row < own->count; row++) {
            own->rows[row].shape.kind = own->kind;
        }
    } else if (what == NO_ROWS) {
        if (own->count == 0) {
            make_rows(own);
        } else {
            own->count = 0;
        }
    }
}

/* Copies a field of the shapes into a plain column of its own. */
static const void *plain_column(const story *own, const field *which) {
    const size_t offset = which->in_shape;
    uint32_t *const items = own->columns + offset / sizeof(float) * capacity_of(own);
    for (size_t row = 0; row < own->count; row++) {
        memcpy(&items[row], (const char *)&own->rows[row].shape + offset, sizeof *items);
    }
    return items;
}

static void list_changes(story *own) {
    own->changed.count = 0;
    for (size_t row = own->count; row-- > 0;) {
        const bool differs = memcmp(&own->rows[row], &own->shown[row], sizeof *own->rows) != 0;
        for (size_t times = (size_t)(differs && row < own->shown_count) + (row % 37 == 0);
             times > 0; times--) {
            own->changed.items[own->changed.count++] = (uint32_t)row;
        }
        own->shown[row] = own->rows[row];
        own->handles[row] = own->rows[row].handle;
    }
    own->shown_count = own->count;
}

volley_batch story_batch(story *own) {
    list_changes(own);
    volley_batch batch = volley_shapes(capacity_of(own), &own->rows->shape, sizeof *own->rows);
    if (own->has_handles) {
        batch.handle = own->strided ? (volley_handles){&own->rows->handle, sizeof *own->rows}
                                    : (volley_handles){own->handles, 0};
    }
    batch.kind = own->kind;
    batch.kinds.data = NULL;
    batch.count = own->count;
    batch.atlas = own->atlas;
    if (!own->strided) {
        EACH_FIELD(which) { set_column(&batch, which, plain_column(own, which), 0); }
    }
    if (!(own->with & VOLLEY_WITH_MARGIN)) {
        batch.margin.data = NULL;
    }
    if (!(own->with & VOLLEY_WITH_FILTER)) {
        batch.layer.data = batch.mask.data = batch.group.data = NULL;
    }
    return own->with & VOLLEY_WITH_MOTION ? batch : volley_still(batch);
}
