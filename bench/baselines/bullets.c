/* A game's own loops over its bullets. */
#include "bullets.h"

#include "ellipse.h"

SPECIALISED bool bullet_is_near(const bullet *own, float dx, float dy, float reach) {
    if (own->kind == VOLLEY_CIRCLE) {
        return within(dx, dy, reach + own->radius);
    }
    const float per_speed = 1 / sqrtf(own->speed_x * own->speed_x + own->speed_y * own->speed_y);
    const float x = fabsf(dx * own->speed_x + dy * own->speed_y) * per_speed;
    const float y = fabsf(dy * own->speed_x - dx * own->speed_y) * per_speed;
    return own->kind == VOLLEY_OBB
               ? within(larger(x - own->half_width, 0), larger(y - own->half_height, 0), reach)
               : reaches_ellipse(x, y, own->half_width, own->half_height, reach);
}

/* It knows how large a bullet can be, so most cost it only their positions. */
void loop_over_bullets(const bullet *bullets, size_t count, const volley_shape *player,
                       float margin, near_bullets *found) {
    const float x = player->x, y = player->y, radius = player->radius;
    uint32_t *restrict const rows = found->grazing.items;
    size_t grazes = 0, hits = 0;
    for (size_t i = 0; i < count; i++) {
        const float dx = x - bullets[i].x, dy = y - bullets[i].y;
        if (__builtin_expect(within(dx, dy, radius + margin + LARGEST_BULLET), 0) &&
            bullet_is_near(&bullets[i], dx, dy, radius + margin)) {
            rows[grazes++] = (uint32_t)i;
            hits += bullet_is_near(&bullets[i], dx, dy, radius);
        }
    }
    found->grazing.count = grazes;
    found->hits = hits;
}

void swap_remove_strays(bullet_columns *bullets, const volley_shape *field) {
    bullet_columns own = *bullets;
    const volley_shape box = *field;
    for (size_t i = own.count; i-- > 0;) {
        const float outside = larger(fabsf(own.x[i] - box.x) - box.half_width,
                                     fabsf(own.y[i] - box.y) - box.half_height);
        if (__builtin_expect(outside > own.radius[i], 0)) {
            own.count--;
            own.x[i] = own.x[own.count];
            own.y[i] = own.y[own.count];
            own.radius[i] = own.radius[own.count];
            own.id[i] = own.id[own.count];
        }
    }
    bullets->count = own.count;
}
