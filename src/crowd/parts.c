/* Shares out room among the parts of a list, runs them, and joins them. */
#include "crowd/parts.h"

#include "base/atomic.h"

typedef struct parts_run {
    part_list *list;
    const list_job *job;
    size_t part_count;
    shared_number too_many;
    shared_number counts[MOST_TASKS]; /* of the parts that are done and fitted, plus 1; else 0 */
    bool in_place[MOST_TASKS];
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

static void copy_part(const parts_run *run, const list_part *own) {
    const size_t size = run->job->item_size;
    memcpy((unsigned char *)run->list->items.data + own->offset * size, own->items,
           (size_t)own->count * size);
}

/* Where workers take their tasks in order, the earlier parts are mostly done by now. This one can
 * then go to its place while it is still in cache. */
static bool join_early(parts_run *run, list_part *own) {
    write_shared(&run->counts[own->number], (uint32_t)own->count + 1);
    uint64_t end = own->count;
    for (size_t i = 0; i < own->number; i++) {
        const uint32_t count = read_shared(&run->counts[i]);
        if (count == 0) {
            return false;
        }
        end += count - 1;
    }
    if (end * run->job->item_size > run->list->items.size) {
        return false;
    }
    own->offset = (size_t)(end - own->count);
    copy_part(run, own);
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
    } else {
        run->in_place[i] = run->part_count == 1 || (own.count <= own.room && join_early(run, &own));
    }
    run->list->parts[i].count = own.count;
}

static void join_part(size_t i, void *context) {
    const parts_run *const run = context;
    const list_part *const own = &run->list->parts[i];
    if (!run->in_place[i]) {
        copy_part(run, own);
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
        for (size_t i = 0; i < run->part_count; i++) {
            write_shared(&run->counts[i], 0);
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
    const uint64_t size = (uint64_t)list->count * run->job->item_size;
    if (size > list->items.size) {
        memset(run->in_place, 0, sizeof run->in_place);
    }
    return find_roomy_buffer(&list->items, update, size, 0) ? VOLLEY_OK : VOLLEY_NO_MEMORY;
}

volley_status volley_gather_parts(part_list *list, buffer *pool, const list_job *job,
                                  const crowd_update *update) {
    parts_run run = {.list = list,
                     .job = job,
                     .part_count = slices_of(update->rows.count, 1, update->workers).count};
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
