/* The dynamics: sequential impulses with friction, started from the last step's answer. */
#include "world.h"

#include <math.h>

#define ALLOWED_OVERLAP 0.002F
enum { ITERATIONS = 8 };

/* One point of a contact. */
typedef struct constraint {
    body *a, *b;
    vector point, normal, tangent;
    float distance;
    impulse *total;
} constraint;

/* The turning effect on self of a unit push along direction at point. */
static float leverage(const body *self, vector point, vector direction) {
    return (point.x - self->shape.x) * direction.y - (point.y - self->shape.y) * direction.x;
}

void body_kick(body *self, vector point, vector direction, float amount) {
    self->velocity.x += direction.x * amount * self->inverse_mass;
    self->velocity.y += direction.y * amount * self->inverse_mass;
    self->spin += leverage(self, point, direction) * amount * self->inverse_inertia;
}

static void exchange(const constraint *touch, vector direction, float amount) {
    body_kick(touch->a, touch->point, direction, -amount);
    body_kick(touch->b, touch->point, direction, amount);
}

/* The impulse that makes the bodies part along direction at the wanted speed. */
static float impulse_for(const constraint *touch, vector direction, float wanted) {
    const body *a = touch->a;
    const body *b = touch->b;
    const float lever_a = leverage(a, touch->point, direction);
    const float lever_b = leverage(b, touch->point, direction);
    const float speed = (b->velocity.x - a->velocity.x) * direction.x +
                        (b->velocity.y - a->velocity.y) * direction.y + b->spin * lever_b -
                        a->spin * lever_a;
    return (wanted - speed) /
           (a->inverse_mass + b->inverse_mass + a->inverse_inertia * lever_a * lever_a +
            b->inverse_inertia * lever_b * lever_b);
}

static void solve(const constraint *touch) {
    /* A gap may close within this step; an overlap is undone over several. */
    const float gap = touch->distance + ALLOWED_OVERLAP;
    const float wanted = -gap * (gap > 0 ? 1 : 0.2F) / TIME_STEP;
    const float push = fmaxf(0, touch->total->push + impulse_for(touch, touch->normal, wanted));
    exchange(touch, touch->normal, push - touch->total->push);

    const float limit = fminf(touch->a->friction, touch->b->friction) * push;
    const float grip = touch->total->friction + impulse_for(touch, touch->tangent, 0);
    const float friction = fmaxf(-limit, fminf(grip, limit));
    exchange(touch, touch->tangent, friction - touch->total->friction);
    *touch->total = (impulse){push, friction};
}

static size_t list_constraints(scene *now, constraint *list) {
    size_t count = 0;
    for (contact *touch = now->contacts; touch < now->contacts + now->contact_count; touch++) {
        const volley_manifold *manifold = &touch->manifold;
        /* The player has no inverse mass: crates stop at it, and its other pairs are skipped. */
        const bool yields =
            now->bodies[touch->pair.a].inverse_mass + now->bodies[touch->pair.b].inverse_mass > 0;
        for (size_t i = 0; yields && i < manifold->count; i++) {
            list[count++] = (constraint){
                .a = &now->bodies[touch->pair.a],
                .b = &now->bodies[touch->pair.b],
                .point = {manifold->points[i].x, manifold->points[i].y},
                .normal = {manifold->normal_x, manifold->normal_y},
                .tangent = {-manifold->normal_y, manifold->normal_x},
                .distance = manifold->points[i].distance,
                .total = &touch->impulses[i],
            };
        }
    }
    return count;
}

static void move(body *self) {
    volley_shape *shape = &self->shape;
    shape->x += self->velocity.x * TIME_STEP;
    shape->y += self->velocity.y * TIME_STEP;
    /* volley_compose keeps the length at 1. A drift would scale the instance. */
    const volley_rotation turned = volley_compose((volley_rotation){shape->cos, shape->sin},
                                                  volley_radians(self->spin * TIME_STEP));
    shape->cos = turned.cos;
    shape->sin = turned.sin;
}

void scene_advance(scene *now) {
    for (body *each = now->bodies; each < now->bodies + now->body_count; each++) {
        if (each->shape.layer & DYNAMIC) {
            each->velocity.y -= GRAVITY * TIME_STEP;
        }
    }
    constraint list[2 * MAX_CONTACTS];
    const size_t count = list_constraints(now, list);
    for (size_t i = 0; i < count; i++) {
        exchange(&list[i], list[i].normal, list[i].total->push);
        exchange(&list[i], list[i].tangent, list[i].total->friction);
        now->warm_starts += list[i].total->push > 0;
    }
    for (int pass = 0; pass < ITERATIONS; pass++) {
        for (size_t i = 0; i < count; i++) {
            solve(&list[i]);
        }
    }
    for (body *each = now->bodies; each < now->bodies + now->body_count; each++) {
        if (each->shape.layer & (DYNAMIC | LIFT)) {
            move(each);
        }
    }
}
