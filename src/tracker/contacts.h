/* Streams candidates through the narrow phase, into the tracker's lists. */
#ifndef VOLLEY_TRACKER_CONTACTS_H
#define VOLLEY_TRACKER_CONTACTS_H

#include "tracker/candidates.h"
#include "tracker/identity.h"
#include "tracker/pair_list.h"

/* Makes the list that of the hits, or patches it with them, and sets previous and ended.
 * Statuses: VOLLEY_NO_MEMORY, VOLLEY_TOO_MANY. */
volley_status volley_follow_contacts(pair_list *list, const offered_pairs *candidates,
                                     const tracked_rows *rows, const row_identity *identity,
                                     const row_update *update);

#endif
