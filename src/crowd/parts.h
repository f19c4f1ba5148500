/* Gathers a list whose length is not known, from parts that workers find.
 *
 * Workers cannot allocate. So each part gets room by what it needed last time, and goes on counting
 * when that is full. If any did, all run again. A list that is too long costs no memory. */
#ifndef VOLLEY_CROWD_PARTS_H
#define VOLLEY_CROWD_PARTS_H

#include "crowd/update.h"

/* This many items past a part's room may be written over. */
enum { SPARE_ITEMS = 128 };

typedef struct list_part {
    size_t number, part_count;
    void *items;
    size_t room;
    uint64_t count; /* of the items that exist. It need not go far past most */
    uint64_t most;
    size_t offset; /* of its items in the whole list, once that is joined */
} list_part;

typedef struct part_list {
    buffer items;
    size_t count;
    list_part parts[MOST_TASKS];
} part_list;

typedef struct list_job {
    size_t item_size;
    uint64_t most_items;
    void (*find)(const void *context, list_part *part);
    void (*finish)(const void *context, const list_part *part); /* optional: after the join */
    const void *context;
} list_job;

/* pool holds the parts until they are joined. */
volley_status volley_gather_parts(part_list *list, buffer *pool, const list_job *job,
                                  const crowd_update *update);

#endif
