/* Hands a scene's rows to the library. */
#include "message.h"

volley_store *scene_store(const scene_file *scene, scene_error *error) {
    volley_store *store = volley_store_create(scene->rows[0].shape.kind, scene->with, NULL);
    for (size_t i = 0; i < scene->count; i++) {
        const scene_row *row = &scene->rows[i];
        const volley_status status =
            store != NULL ? volley_store_add(store, &row->shape, row->line) : VOLLEY_NO_MEMORY;
        if (status != VOLLEY_OK) {
            scene_fail(error, (place){row->line, 0, NULL}, "%s", volley_status_text(status));
            volley_store_destroy(store);
            return NULL;
        }
    }
    return store;
}
