/* Shares out room among the parts of a list, runs them, and joins them. */
#include "crowd/parts.h"

#include "base/atomic.h"

typedef struct gathered_parts {
    part_list *list;
    const list_job *job;
    size_t part_count;
    shared_number too_many;
    shared_number counts[MOST_TASKS]; /* of the parts that are done and fitted, plus 1; else 0 */
    bool in_place[MOST_TASKS];
} gathered_parts;

/* A part's count wanders from step to step, and the more so the smaller it is. */
static uint64_t claim_of(const list_part *part) { return part->count + part->count / 16 + 256; }

/* In items. */
static uint64_t claims_of(const gathered_parts *work) {
    uint64_t claimed = 0;
    for (size_t i = 0; i < work->part_count; i++) {
        claimed += claim_of(&work->list->parts[i]) + SPARE_ITEMS;
    }
    return claimed;
}

/* Each part gets its claim, and an equal share of what is left over. */
static bool share_room(const gathered_parts *work, buffer *memory, const crowd_update *update) {
    list_part *const parts = work->list->parts;
    const size_t item_size = work->job->item_size;
    const uint64_t claimed = claims_of(work);
    if (!find_roomy_buffer(memory, update, claimed * item_size, 0)) {
        return false;
    }
    uint64_t spare = memory->size / item_size - claimed;
    unsigned char *next = memory->data;
    for (size_t i = 0; i < work->part_count; i++) {
        const uint64_t share = spare / (work->part_count - i);
        const size_t room = (size_t)(claim_of(&parts[i]) + share);
        spare -= share;
        parts[i] = (list_part){i, work->part_count, next, room, 0, work->job->most_items, 0};
        next += (room + SPARE_ITEMS) * item_size;
    }
    return true;
}

static void copy_part(const gathered_parts *work, const list_part *own) {
    const size_t size = work->job->item_size;
    memcpy((unsigned char *)work->list->items.data + own->offset * size, own->items,
           (size_t)own->count * size);
}

/* Where workers take their tasks in order, the earlier parts are mostly done by now. This one can
 * then go to its place while it is still in cache. */
static bool join_early(gathered_parts *work, list_part *own) {
    write_shared(&work->counts[own->number], (uint32_t)own->count + 1);
    uint64_t end = own->count;
    for (size_t i = 0; i < own->number; i++) {
        const uint32_t count = read_shared(&work->counts[i]);
        if (count == 0) {
            return false;
        }
        end += count - 1;
    }
    if (end * work->job->item_size > work->list->items.size) {
        return false;
    }
    own->offset = (size_t)(end - own->count);
    copy_part(work, own);
    return true;
}

static void find_part(size_t i, void *context) {
    gathered_parts *const work = context;
    list_part own = work->list->parts[i]; /* the parts share cache lines */
    if (read_shared(&work->too_many) == 0) {
        work->job->find(work->job->context, &own);
    }
    if (own.count > own.most) {
        write_shared(&work->too_many, 1);
    } else {
        work->in_place[i] =
            work->part_count == 1 || (own.count <= own.room && join_early(work, &own));
    }
    work->list->parts[i].count = own.count;
}

static void join_part(size_t i, void *context) {
    const gathered_parts *const work = context;
    const list_part *const own = &work->list->parts[i];
    if (!work->in_place[i]) {
        copy_part(work, own);
    }
    if (work->job->finish != NULL) {
        work->job->finish(work->job->context, own);
    }
}

static volley_status find_all_parts(gathered_parts *work, buffer *memory,
                                    const crowd_update *update) {
    part_list *const list = work->list;
    for (bool fitted = false; !fitted;) {
        if (!share_room(work, memory, update)) {
            return VOLLEY_NO_MEMORY;
        }
        for (size_t i = 0; i < work->part_count; i++) {
            write_shared(&work->counts[i], 0);
        }
        run_tasks(update->workers, find_part, work->part_count, work);
        uint64_t total = 0;
        fitted = true;
        for (size_t i = 0; i < work->part_count; i++) {
            list->parts[i].offset = (size_t)total;
            total += list->parts[i].count;
            fitted &= list->parts[i].count <= list->parts[i].room;
        }
        if (total > work->job->most_items) {
            return VOLLEY_TOO_MANY;
        }
        list->count = (size_t)total;
    }
    const uint64_t size = (uint64_t)list->count * work->job->item_size;
    if (size > list->items.size) {
        memset(work->in_place, 0, sizeof work->in_place);
    }
    return find_roomy_buffer(&list->items, update, size, 0) ? VOLLEY_OK : VOLLEY_NO_MEMORY;
}

volley_status volley_gather_parts(part_list *list, buffer *pool, const list_job *job,
                                  const crowd_update *update) {
    gathered_parts work = {.list = list,
                           .job = job,
                           .part_count = slices_of(update->rows.count, 1, update->workers).count};
    /* With another count of parts, the last total is the best guess. */
    if (list->parts[0].part_count != work.part_count) {
        for (size_t i = 0; i < work.part_count; i++) {
            list->parts[i].count = list->count / work.part_count;
        }
    }
    const bool is_single = work.part_count == 1; /* and so is found in place */
    buffer *const memory = is_single ? &list->items : pool;
    volley_status status = find_all_parts(&work, memory, update);
    if (status == VOLLEY_OK) {
        run_tasks(update->workers, join_part, work.part_count, &work);
        /* Growing now spares the same scene from growing at its next step. */
        if (!find_roomy_buffer(memory, update, claims_of(&work) * job->item_size,
                               is_single ? list->count * job->item_size : 0)) {
            status = VOLLEY_NO_MEMORY;
        }
    }
    if (status != VOLLEY_OK) {
        list->count = list->parts[0].part_count = 0;
    }
    return status;
}
