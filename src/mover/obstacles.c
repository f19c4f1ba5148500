/* Finds the rows near a mover, and makes obstacles of them. */
#include "mover/obstacles.h"

void volley_read_obstacle(const surroundings *around, size_t offset, volley_shape *row) {
    const leaves *const all = around->set.all;
    *row = (volley_shape){.kind = kind_of_row(&all->columns, offset),
                          .layer = UINT32_MAX,
                          .atlas = all->columns.atlas};
    FOR_COLUMNS (number, all->columns.given & ~(1U << COLUMN_KINDS)) {
        set_field(row, number, leaf_column(all, number)[offset]);
    }
}

static double turn_of_row(const volley_shape *row) {
    return row->turn != 0 && may_turn(row->kind) ? (double)row->turn : 0;
}

convex volley_turned_row(const surroundings *around, const volley_shape *row, point2 *room) {
    const double angle = turn_of_row(row) * around->time;
    if (angle == 0) {
        return volley_convex_of(row, around->origin, room);
    }
    const point2 pivot = point2_of(row->x, row->y);
    convex shape = volley_convex_of(row, pivot, room);
    volley_place_convex(&shape, point2_rotation(angle), point2_sub(pivot, around->origin));
    return shape;
}

/* Returns false if its corners need more than that room. */
static bool shape_obstacle(const surroundings *around, const volley_shape *row, size_t room,
                           obstacle *made) {
    const mover_body *const body = around->body;
    point2 own[VOLLEY_MAX_CORNERS];
    const convex shape = volley_turned_row(around, row, own);
    if (shape.count + body->core.count >= room) {
        return false;
    }
    /* The mover comes no nearer than half a skin, so that half counts toward the margins. */
    made->radius = larger_double((double)row->margin + body->margin - around->skin / 2, 0);
    made->is_curved = shape.form != ROUNDED_POLYGON || body->core.form != ROUNDED_POLYGON;
    made->time = around->time;
    if (made->is_curved) {
        made->radius += 0x1p-20 * (volley_convex_size(&shape) + body->size);
    } else {
        made->radius += shape.radius + body->core.radius;
        made->count = volley_subtract_body(&shape, body, made->corners);
    }
    if (made->is_edge) {
        made->front = point2_right(point2_direction(point2_sub(own[shape.count - 1], own[0])));
        made->height = point2_dot(point2_sub(own[0], body->centre), made->front);
    }
    return true;
}

/* Returns false if there is no room for it. */
static bool take_row(surroundings *around, size_t offset, size_t *corners_used) {
    const leaves *const all = around->set.all;
    const uint32_t number = all->row_numbers[offset];
    if (number == VOLLEY_NO_ROW || number == around->own_row || lost_its_geometry(all, offset)) {
        return true;
    }
    volley_shape row;
    volley_read_obstacle(around, offset, &row);
    const family of = family_of_key(key_of_shape(&row));
    if (is_between_repeats(&row)) {
        return true;
    }
    obstacle *const made = &around->obstacles[around->count];
    made->row = number;
    made->is_edge = of == EDGES;
    made->is_piece = of == PIECES;
    made->is_one_way = (row.layer & ~around->one_way) == 0;
    made->offset = offset;
    made->count = 0;
    made->corners = around->corners + *corners_used;
    made->pivot = point2_sub(point2_of(row.x, row.y), around->origin);
    made->move = point2_of(row.move_x, row.move_y);
    made->turn = turn_of_row(&row);
    made->time = around->time;
    made->stamp = 0;
    if (!made->is_piece || around->with_pieces) {
        if (!shape_obstacle(around, &row, HELD_CORNERS - *corners_used, made)) {
            return false;
        }
        /* Parallel faces are joined, and may not be once it has turned. */
        *corners_used += made->count + 1 + (made->turn != 0 ? around->body->core.count : 0);
        *corners_used = smaller(*corners_used, HELD_CORNERS);
    }
    around->count++;
    return true;
}

/* A level's entries outgrow the nearer caches, so the walk runs ahead and asks for them. */
static void find_leaves(surroundings *around) {
    const leaves *const all = around->set.all;
    around->leaf_count = around->next_leaf = 0;
    while (around->leaf_count < FOUND_LEAVES && !around->has_walked) {
        const uint32_t rows = around->loops->next_leaf(&around->set, &around->walker);
        const size_t offset = around->walker.leaf * all->stride;
        around->has_walked = rows == 0;
        around->found[around->leaf_count] = (found_leaf){offset, rows};
        around->leaf_count += rows != 0;
        for (uint32_t left = all->columns.atlas != NULL ? rows : 0; left != 0; left &= left - 1) {
            PREFETCH(entry_of(all->columns.atlas,
                              leaf_column(all, COLUMN_GEOMETRY)[offset + lowest_bit(left)]));
        }
    }
}

/* Returns whether they were the last. */
static bool take_rows(surroundings *around) {
    size_t corners_used = 0;
    around->count = around->next = 0;
    while (around->leaf_count > 0) {
        found_leaf *const leaf = &around->found[around->next_leaf];
        for (; leaf->rows != 0; leaf->rows &= leaf->rows - 1) {
            if (around->count == HELD_OBSTACLES ||
                !take_row(around, leaf->offset + lowest_bit(leaf->rows), &corners_used)) {
                return false;
            }
        }
        if (++around->next_leaf == around->leaf_count) {
            find_leaves(around);
        }
    }
    return true;
}

static extent2 bounds_on_the_way(const surroundings *around, point2 position, point2 way) {
    const extent2 own = around->body->bounds;
    const extent2 there = {point2_add(own.low, position), point2_add(own.high, position)};
    return grow_extent(sweep_extent(there, way), NEAR_SKINS * around->skin);
}

/* The most that the mover, on its way, reaches from the middle of a region's strip. */
static double width_on_the_way(const surroundings *around, const region *within, point2 position,
                               point2 way) {
    const extent2 start = bounds_on_the_way(around, position, (point2){0, 0});
    const point2 across = within->across, sides = point2_sub(start.high, start.low);
    const double offset =
        point2_dot(point2_advance(start.low, sides, 0.5), across) - within->middle;
    return larger_double(fabs(offset), fabs(offset + point2_dot(way, across))) +
           (fabs(across.x) * sides.x + fabs(across.y) * sides.y) / 2;
}

/* A short way may bend as it slides, so it gets room all round. A long one gets a strip. */
static void choose_region(surroundings *around, point2 position, point2 way) {
    region *const held = &around->held;
    const double sideways = smaller_double(fabs(way.x), fabs(way.y));
    const double longest = larger_double(fabs(way.x), fabs(way.y));
    const double room = smaller_double(longest, around->body->size / 2) + 2 * around->skin;
    *held = (region){.bounds = grow_extent(bounds_on_the_way(around, position, way), room)};
    if (sideways > 4 * (around->body->size + around->body->margin + NEAR_SKINS * around->skin)) {
        held->across = point2_left(point2_direction(way));
        held->middle = point2_dot(point2_add(position, around->body->centre), held->across);
        held->width = width_on_the_way(around, held, position, way) + room;
    }
}

/* The skin that the region is grown by covers the rounding to floats. */
static void start_walk(surroundings *around) {
    const region *const held = &around->held;
    query_bounds *const query = &around->set.bounds;
    /* The index's bounds are those of its own frame. */
    const point2 back = point2_of(-around->set.all->frame.x, -around->set.all->frame.y);
    const double padding = around->skin + point2_length(back) * (double)SIZE_PADDING;
    const extent2 sides = grow_extent(sweep_extent(held->bounds, back), padding);
    query->min_x[0] = (float)(around->origin.x + sides.low.x);
    query->min_y[0] = (float)(around->origin.y + sides.low.y);
    query->max_x[0] = (float)(around->origin.x + sides.high.x);
    query->max_y[0] = (float)(around->origin.y + sides.high.y);
    around->set.slanted = !point2_is_zero(held->across);
    if (around->set.slanted) {
        const double shift = point2_dot(back, held->across) / 2;
        const point2 middle = point2_advance(around->origin, held->across, held->middle + shift);
        query->middle_x[0] = (float)middle.x;
        query->middle_y[0] = (float)middle.y;
        query->across_x[0] = (float)held->across.x;
        query->across_y[0] = (float)held->across.y;
        query->width[0] = (float)(held->width + fabs(shift) + padding);
    }
    around->walker.height = around->walker.leaf = 0;
    around->has_walked = false;
    find_leaves(around);
}

void volley_look_ahead(surroundings *around, point2 ahead) {
    choose_region(around, (point2){0, 0}, ahead);
    start_walk(around);
}

void volley_arrive(surroundings *around) { around->holds_all = take_rows(around); }

void volley_start_pass(surroundings *around, point2 position, point2 way, point2 ahead) {
    const region *const held = &around->held;
    around->next = 0;
    if (!around->holds_all ||
        !holds_extent(held->bounds, bounds_on_the_way(around, position, way)) ||
        (around->set.slanted && width_on_the_way(around, held, position, way) > held->width)) {
        choose_region(around, position, point2_add(way, ahead));
        start_walk(around);
        around->holds_all = take_rows(around);
    }
}

void volley_turn_obstacle(const surroundings *around, obstacle *turning) {
    volley_shape row;
    volley_read_obstacle(around, turning->offset, &row);
    shape_obstacle(around, &row, SIZE_MAX, turning);
}

obstacle *volley_next_obstacle(surroundings *around) {
    while (around->next == around->count) {
        if (around->leaf_count == 0) {
            return NULL;
        }
        take_rows(around);
    }
    obstacle *const next = &around->obstacles[around->next++];
    if (next->turn != 0 && next->time != around->time && (!next->is_piece || around->with_pieces)) {
        volley_turn_obstacle(around, next);
    }
    return next;
}
