/* Fuzzes a tracker with runs of steps, of any numbers, during which any allocation may fail. */
#undef NDEBUG
#include "../robustness/ledger.h"
#include "../robustness/world.h"
#include "../tracker/audit.h"
#include "input.h"

#include <assert.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static void overwrite_a_field(story *world, input *from) {
    volley_shape *const shape = &world->rows[take_below(from, 256) % world->count].shape;
    const field *const which = &fields[take_below(from, FIELD_COUNT)];
    if (which->role <= MARGIN) {
        const float value = take_float(from);
        memcpy((char *)shape + which->in_shape, &value, sizeof value);
    } else {
        set_field_bits(shape, which, take_below(from, 8));
    }
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    input from = {data, size, 0};
    assert(use_backend_number(0));
    const volley_kind kind = (volley_kind)(VOLLEY_CIRCLE + take_below(&from, STORY_KINDS));
    const unsigned with = flag_set(take_below(&from, FLAG_SETS));
    const size_t count = 1 + take_below(&from, 100);
    story world = begin_story(kind, with, count, take_below(&from, 256));
    ledger book = {0};
    const volley_allocator allocator = ledger_allocator(&book);
    const unsigned flags = take_below(&from, 4);
    volley_tracker *const tracker = volley_tracker_create(
        (flags % 2 ? VOLLEY_WITH_MANIFOLDS : 0) | (flags / 2 ? VOLLEY_WITHOUT_INDEX : 0),
        &allocator);
    auditor books = {0};
    pace how = JITTERING;
    for (size_t steps = take_below(&from, 32); steps > 0; steps--) {
        const unsigned choice = take_below(&from, 64);
        how = choice < PACES ? (pace)choice : how;
        move_rows(&world, how);
        if (choice >= 48 && world.count > 0) {
            overwrite_a_field(&world, &from);
        } else if (choice >= 24 && choice < 24 + EVENTS) {
            befall(&world, (event)(choice - 24));
        }
        book.fail_at = take_below(&from, 8) == 7 ? book.requests + 1 + take_below(&from, 8) : 0;
        const volley_batch batch = story_batch(&world);
        const volley_status status =
            choice % 3 == 0
                ? volley_tracker_update_listed(tracker, &batch, world.changed.items,
                                               world.changed.count)
                : volley_tracker_update(tracker, &batch, choice % 2 ? &backward_workers : NULL);
        const bool failed = book.fail_at != 0 && book.fail_at <= book.requests;
        assert(status == (failed ? VOLLEY_NO_MEMORY : VOLLEY_OK));
        const char *const fault =
            failed ? audit_failure(&books, tracker) : audit(&books, tracker, &batch);
        if (fault != NULL) {
            fprintf(stderr, "%s\n", fault);
            abort();
        }
    }
    volley_tracker_destroy(tracker);
    assert(book.held == 0);
    dismiss(&books);
    end_story(&world);
    return 0;
}
