/* Shares out room among the parts of a list, runs them, and joins them. */
#include "crowd/parts.h"

#include "base/atomic.h"

typedef struct parts_run {
    part_list *list;
    const list_job *job;
    size_t part_count;
    shared_number too_many;
} parts_run;

/* A part's count wanders from step to step, and the more so the smaller it is. */
static uint64_t claim_of(const list_part *part) { return part->count + part->count / 16 + 256; }

/* Each part gets its claim, and an equal share of what is left over. */
static bool share_room(const parts_run *run, buffer *memory, const crowd_update *update) {
    list_part *const parts = run->list->parts;
    const size_t item_size = run->job->item_size;
    uint64_t claimed = 0;
    for (size_t i = 0; i < run->part_count; i++) {
        claimed += claim_of(&parts[i]) + SPARE_ITEMS;
    }
    if (!find_roomy_buffer(memory, update, claimed * item_size, 0)) {
        return false;
    }
    const uint64_t share = (memory->size / item_size - claimed) / run->part_count;
    unsigned char *next = memory->data;
    for (size_t i = 0; i < run->part_count; i++) {
        const size_t room = (size_t)(claim_of(&parts[i]) + share);
        parts[i] = (list_part){i, run->part_count, next, room, 0, run->job->most_items, 0};
        next += (room + SPARE_ITEMS) * item_size;
    }
    return true;
}

static void find_part(size_t i, void *context) {
    parts_run *const run = context;
    list_part own = run->list->parts[i]; /* the parts share cache lines */
    if (read_shared(&run->too_many) == 0) {
        run->job->find(run->job->context, &own);
    }
    if (own.count > own.most) {
        write_shared(&run->too_many, 1);
    }
    run->list->parts[i].count = own.count;
}

static void join_part(size_t i, void *context) {
    const parts_run *const run = context;
    const list_part *const own = &run->list->parts[i];
    if (run->part_count > 1) {
        memcpy((unsigned char *)run->list->items.data + own->offset * run->job->item_size,
               own->items, (size_t)own->count * run->job->item_size);
    }
    if (run->job->finish != NULL) {
        run->job->finish(run->job->context, own);
    }
}

/* A single part is found in place. */
static volley_status find_all_parts(parts_run *run, buffer *pool, const crowd_update *update) {
    part_list *const list = run->list;
    for (bool fitted = false; !fitted;) {
        if (!share_room(run, run->part_count > 1 ? pool : &list->items, update)) {
            return VOLLEY_NO_MEMORY;
        }
        run_tasks(update->workers, find_part, run->part_count, run);
        uint64_t total = 0;
        fitted = true;
        for (size_t i = 0; i < run->part_count; i++) {
            list->parts[i].offset = (size_t)total;
            total += list->parts[i].count;
            fitted &= list->parts[i].count <= list->parts[i].room;
        }
        if (total > run->job->most_items) {
            return VOLLEY_TOO_MANY;
        }
        list->count = (size_t)total;
    }
    return find_roomy_buffer(&list->items, update, (uint64_t)list->count * run->job->item_size, 0)
               ? VOLLEY_OK
               : VOLLEY_NO_MEMORY;
}

volley_status volley_gather_parts(part_list *list, buffer *pool, const list_job *job,
                                  const crowd_update *update) {
    parts_run run = {list, job, slices_of(update->rows.count, 1, update->workers).count, 0};
    /* With another count of parts, the last total is the best guess. */
    if (list->parts[0].part_count != run.part_count) {
        for (size_t i = 0; i < run.part_count; i++) {
            list->parts[i].count = list->count / run.part_count;
        }
    }
    const volley_status status = find_all_parts(&run, pool, update);
    if (status == VOLLEY_OK) {
        run_tasks(update->workers, join_part, run.part_count, &run);
    } else {
        list->count = list->parts[0].part_count = 0;
    }
    return status;
}
