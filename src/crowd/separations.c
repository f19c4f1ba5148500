/* Separates each pair as it lies, and then again those few that lie across a seam. */
#include "crowd/separations.h"

#include "crowd/images.h"
#include "narrow/loops.h"

enum { SEPARATED_PAIRS = 2048 /* are still in cache for the second look */ };

typedef struct separating {
    const crowd_update *update;
    const narrow_loops *loops;
    const volley_pair *pairs;
    volley_separation *out;
    crossing_signs crossing;
    slices all;
} separating;

static void separate_slice(size_t slice, void *context) {
    const separating *const work = context;
    const batch_view *const rows = &work->update->rows;
    const crossing_signs crossing = work->crossing;
    size_t places[IMAGE_PAIRS], waiting = 0;
    for (size_t first = slice_start(&work->all, slice), end = 0;
         first < slice_start(&work->all, slice + 1); first = end) {
        end = smaller(first + SEPARATED_PAIRS, slice_start(&work->all, slice + 1));
        volley_find_contacts(work->loops,
                             (pairing){listed_rows(rows, NULL), listed_rows(rows, NULL),
                                       end - first, batch_traits(rows), 0},
                             work->pairs + first, ASK_SEPARATION, work->out + first);
        for (size_t i = world_wraps(work->update) ? first : end; i < end; i++) {
            if (UNLIKELY(i >= crossing.first || work->out[i].distance > crossing.distance)) {
                places[waiting++] = i;
                if (waiting == IMAGE_PAIRS) {
                    volley_separate_images(work->update, work->pairs, places, waiting, work->out);
                    waiting = 0;
                }
            }
        }
    }
    if (waiting > 0) {
        volley_separate_images(work->update, work->pairs, places, waiting, work->out);
    }
}

void volley_separate_crowd(const part_list *pairs, crossing_signs crossing, volley_separation *out,
                           const crowd_update *update) {
    separating work = {update,
                       current_narrow_loops(),
                       pairs->items.data,
                       out,
                       crossing,
                       slices_of(pairs->count, GROUP_ROWS, update->workers)};
    run_tasks(update->workers, separate_slice, work.all.count, &work);
}
