/* A game's own loop over its bullets. */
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
