/* Hands a scene's rows to the library, and takes its pairs back. */
#include "geometries.h"
#include "message.h"

#include <stdlib.h>

static bool needs_atlas(const scene_file *scene) {
    for (size_t i = 0; i < scene->count; i++) {
        const volley_kind kind = scene->rows[i].shape.kind;
        if (kind == VOLLEY_INSTANCE || kind != scene->rows[0].shape.kind) {
            return true;
        }
    }
    return false;
}

static bool add_shape(volley_store *store, const volley_shape *shape, const scene_file *scene,
                      size_t row, scene_error *error) {
    const volley_status status = volley_store_add(store, shape, row);
    return status == VOLLEY_OK || scene_fail(error, (place){scene->rows[row].line, 0, NULL}, "%s",
                                             volley_status_text(status));
}

static bool load_plain(const scene_file *scene, scene_colliders *out, scene_error *error) {
    out->store = volley_store_create(scene->rows[0].shape.kind, scene->with, NULL);
    bool loaded = out->store != NULL || scene_fail(error, NOWHERE, "out of memory");
    for (size_t i = 0; loaded && i < scene->count; i++) {
        loaded = add_shape(out->store, &scene->rows[i].shape, scene, i, error);
    }
    return loaded;
}

/* Gives out groups that no row of the file has. No row takes more than one, so those from 1 to the
 * count of rows are enough. */
typedef struct group_supply {
    bool *is_taken;
    uint32_t last;
} group_supply;

static group_supply supply_groups(const scene_file *scene) {
    const group_supply groups = {calloc(scene->count + 1, sizeof *groups.is_taken), 0};
    for (size_t i = 0; groups.is_taken != NULL && i < scene->count; i++) {
        if (scene->rows[i].shape.group <= scene->count) {
            groups.is_taken[scene->rows[i].shape.group] = true;
        }
    }
    return groups;
}

static uint32_t take_group(group_supply *groups) {
    do {
        groups->last++;
    } while (groups->is_taken[groups->last]);
    return groups->last;
}

/* All but its geometry. A solid has no radius, but a margin gives the same pairs. */
static volley_shape instance_of(volley_shape shape, bool is_solid, group_supply *groups) {
    if (shape.kind != VOLLEY_INSTANCE) {
        shape.kind = VOLLEY_INSTANCE;
        shape.x = shape.y = shape.sin = 0;
        shape.cos = 1;
    }
    if (is_solid) {
        shape.margin += shape.radius;
        shape.group = shape.group != 0 ? shape.group : take_group(groups);
    }
    return shape;
}

static bool store_instances(const scene_file *scene, const geometry_list *geometries,
                            scene_colliders *out, scene_error *error) {
    unsigned with = scene->with;
    for (size_t i = 0; i < scene->count; i++) {
        if (geometries_are_solid(geometries, i)) {
            out->solid_count++;
            with |=
                VOLLEY_WITH_FILTER | (scene->rows[i].shape.radius > 0 ? VOLLEY_WITH_MARGIN : 0U);
        }
    }
    out->store = volley_store_create(VOLLEY_INSTANCE, with, NULL);
    group_supply groups = supply_groups(scene);
    if (out->store == NULL || groups.is_taken == NULL) {
        free(groups.is_taken);
        return scene_fail(error, NOWHERE, "out of memory");
    }
    bool loaded = true;
    for (size_t i = 0; loaded && i < scene->count; i++) {
        volley_shape shape =
            instance_of(scene->rows[i].shape, geometries_are_solid(geometries, i), &groups);
        shape.atlas = out->atlas;
        for (size_t k = geometries->starts[i]; loaded && k < geometries->starts[i + 1]; k++) {
            shape.geometry = geometries->numbers[k];
            loaded = add_shape(out->store, &shape, scene, i, error);
        }
    }
    free(groups.is_taken);
    return loaded;
}

static bool load_instances(const scene_file *scene, scene_colliders *out, scene_error *error) {
    out->atlas = volley_atlas_create(NULL);
    if (out->atlas == NULL) {
        return scene_fail(error, NOWHERE, "out of memory");
    }
    geometry_list geometries;
    const bool loaded = geometries_add(out->atlas, scene, &geometries, error) &&
                        store_instances(scene, &geometries, out, error);
    geometries_release(&geometries);
    return loaded;
}

bool scene_load(const scene_file *scene, scene_colliders *out, scene_error *error) {
    *out = (scene_colliders){0};
    const bool loaded =
        needs_atlas(scene) ? load_instances(scene, out, error) : load_plain(scene, out, error);
    if (!loaded) {
        scene_release(out);
    }
    return loaded;
}

void scene_release(scene_colliders *colliders) {
    volley_store_destroy(colliders->store);
    volley_atlas_destroy(colliders->atlas);
    *colliders = (scene_colliders){0};
}

void scene_merge_pairs(const scene_colliders *colliders, volley_pairs *pairs) {
    const uint64_t *row_of = colliders->store->id;
    volley_pair *items = pairs->items;
    for (size_t i = 0; i < pairs->count; i++) {
        items[i] = (volley_pair){(uint32_t)row_of[items[i].a], (uint32_t)row_of[items[i].b]};
    }
    volley_sort_pairs(items, pairs->count);
    size_t kept = 0;
    for (size_t i = 0; i < pairs->count; i++) {
        if (kept == 0 || items[i].a != items[kept - 1].a || items[i].b != items[kept - 1].b) {
            items[kept++] = items[i];
        }
    }
    pairs->count = kept;
}
