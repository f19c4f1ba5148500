/* Takes the sweep along the strips, a part of the sorted rows at a time. */
#include "crowd/grid.h"

/* The sweep fits its runs to so many rows at once. A heap is found out after no more than these. */
enum { SWEPT_ROWS = 1024 };

typedef struct strip_sweep {
    const gridded_crowd *crowd;
    sweep_loop *loop;
    volley_span *spans; /* NULL for pairs */
} strip_sweep;

/* Without the padding, as in the crowd's order. */
static size_t first_row_of_part(const gridded_crowd *crowd, size_t part, size_t parts) {
    return (size_t)((uint64_t)crowd->live_count * part / parts);
}

/* Moves a job on to the next rows of a part, and returns false if there are none. It starts empty.
 */
static bool next_stretch(sweep_job *job, const gridded_crowd *crowd, const list_part *part) {
    const size_t start = first_row_of_part(crowd, part->number, part->part_count);
    const size_t end = first_row_of_part(crowd, part->number + 1, part->part_count);
    const size_t done = job->end - (size_t)job->strip * STRIP_PADDING;
    const size_t next = done > start ? done : start;
    for (; next < end; job->strip++) {
        const size_t padding = (size_t)job->strip * STRIP_PADDING;
        const size_t strip_end =
            crowd->sorted.starts[(job->strip + (size_t)1) * crowd->cells.pitch - 1];
        if (next + padding < strip_end) {
            job->first = next + padding;
            job->end = smaller(smaller(next + SWEPT_ROWS, end) + padding, strip_end);
            return true;
        }
    }
    return false;
}

static void sweep_part(const void *context, list_part *part) {
    const strip_sweep *const work = context;
    const gridded_crowd *const crowd = work->crowd;
    sweep_job job = {
        &crowd->cells, &crowd->sorted, 0, 0, 0, work->spans != NULL ? crowd->list_ends : NULL};
    while (part->count <= part->most && next_stretch(&job, crowd, part)) {
        work->loop(&job, part);
    }
}

static void write_spans(const void *context, const list_part *part) {
    const strip_sweep *const work = context;
    const uint32_t *const rows = work->crowd->sorted.row, *const ends = work->crowd->list_ends;
    volley_span *const spans = work->spans;
    const uint32_t offset = (uint32_t)part->offset;
    uint32_t start = 0;
    for (sweep_job job = {0}; next_stretch(&job, work->crowd, part);) {
        UNROLLED_BY_4 for (size_t i = job.first; i < job.end; i++) {
            const uint32_t end = ends[i];
            spans[rows[i]] = (volley_span){offset + start, end - start};
            start = end;
        }
    }
}

volley_status volley_sweep_pairs(const gridded_crowd *crowd, part_list *pairs, buffer *pool,
                                 const crowd_update *update) {
    const strip_sweep work = {crowd, crowd->loops->pairs[crowd->cells.variety], NULL};
    const list_job job = {sizeof(volley_pair), VOLLEY_MAX_ROWS, sweep_part, NULL, &work};
    return volley_gather_parts(pairs, pool, &job, update);
}

volley_status volley_sweep_lists(const gridded_crowd *crowd, volley_span *spans,
                                 part_list *neighbors, buffer *pool, const crowd_update *update) {
    for (size_t i = crowd->live_count; i < update->rows.count; i++) {
        spans[crowd->order[i]] = (volley_span){0, 0};
    }
    const strip_sweep work = {crowd, crowd->loops->lists[crowd->cells.variety], spans};
    const list_job job = {sizeof(uint32_t), UINT64_C(2) * VOLLEY_MAX_ROWS, sweep_part, write_spans,
                          &work};
    return volley_gather_parts(neighbors, pool, &job, update);
}
