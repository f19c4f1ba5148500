/* Holds a tracker to the stateless calls. */
#ifndef AUDIT_H
#define AUDIT_H

#include "story.h"

/* What the tracker should have found one update ago, and how much has happened. */
typedef struct auditor {
    volley_pairs before;
    uint64_t *ids, *handles; /* of the rows then; NULL if they had no handles */
    size_t lasted, began, ended;
} auditor;

/* After an update with batch. Returns what is wrong, or NULL. */
const char *audit(auditor *own, const volley_tracker *tracker, const volley_batch *batch);
/* The same, if the caller knows the rows by ids of its own. */
const char *audit_by_ids(auditor *own, const volley_tracker *tracker, const volley_batch *batch,
                         const uint64_t *ids);
/* After an update that failed. */
const char *audit_failure(auditor *own, const volley_tracker *tracker);
void dismiss(auditor *own);

#endif
