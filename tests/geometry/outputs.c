/* Capacities, prefixes and make_room. */
#include "outputs.h"

#include "platform.h"

#include <stdlib.h>
#include <string.h>

/* Takes the pairs out of a small buffer, as a caller's make_room would, until its patience ends. */
typedef struct drain {
    volley_pairs taken;
    size_t patience;
    bool agrees_when_full, called_early;
} drain;

volley_rows room_for_rows(size_t count) {
    return (volley_rows){before_guard(count * sizeof(uint32_t)), count, 0};
}

static bool grow(volley_pairs *self) {
    self->capacity = 2 * self->capacity + 1;
    self->items = reallocate(self->items, self->capacity, sizeof *self->items);
    return true;
}

volley_pairs growing_pairs(void) { return (volley_pairs){.make_room = grow}; }

void append_pair(volley_pairs *pairs, size_t a, size_t b) {
    if (pairs->count == pairs->capacity) {
        grow(pairs);
    }
    pairs->items[pairs->count++] = (volley_pair){(uint32_t)a, (uint32_t)b};
}

int compare_pairs(const void *one, const void *other) {
    const volley_pair *const a = one, *const b = other;
    return a->a != b->a ? (a->a > b->a) - (a->a < b->a) : (a->b > b->b) - (a->b < b->b);
}

bool holds_pair(const volley_pairs *sorted, volley_pair pair) {
    return sorted->count > 0 &&
           bsearch(&pair, sorted->items, sorted->count, sizeof pair, compare_pairs) != NULL;
}

bool same_pairs(const volley_pairs *found, const volley_pairs *expected) {
    for (size_t i = 0; i < found->count && i < expected->count; i++) {
        const volley_pair pair = found->items[i];
        const volley_pair wanted = expected->items[i];
        REQUIRE_THAT(pair.a == wanted.a && pair.b == wanted.b,
                     "pair %zu is (%u, %u) in place of (%u, %u)", i, (unsigned)pair.a,
                     (unsigned)pair.b, (unsigned)wanted.a, (unsigned)wanted.b);
    }
    REQUIRE_THAT(found->count == expected->count, "%zu pairs in place of %zu", found->count,
                 expected->count);
    return true;
}

/* Turn 0 has room to spare, turn 1 fits exactly and turn 2 is short, if it can be. */
static size_t capacity_for(int turn, size_t count, dice *random) {
    if (turn == 0) {
        return count + 1 + below(random, 80);
    }
    if (turn == 1 || count == 0) {
        return count;
    }
    return one_in(random, 4) ? count - 1 : below(random, count);
}

static bool is_prefix(volley_status status, const void *items, size_t count, size_t capacity,
                      const void *expected, size_t expected_count, size_t item_size) {
    const bool fits = expected_count <= capacity;
    REQUIRE_THAT(status == (fits ? VOLLEY_OK : VOLLEY_FULL) &&
                     count == (fits ? expected_count : capacity),
                 "'%s' and %zu entries, for %zu hits and room for %zu", volley_status_text(status),
                 count, expected_count, capacity);
    REQUIRE(same_bits(items, expected, count * item_size));
    REQUIRE(still_marked((const char *)items + count * item_size, (capacity - count) * item_size));
    return true;
}

bool gives_rows(rows_query *query, const void *context, const volley_rows *expected, dice *random) {
    for (int turn = 0; turn < 3; turn++) {
        volley_rows hits = room_for_rows(capacity_for(turn, expected->count, random));
        hits.count = 12345;
        const volley_status status = query(context, &hits);
        STEP(is_prefix(status, hits.items, hits.count, hits.capacity, expected->items,
                       expected->count, sizeof *hits.items));
    }
    return true;
}

static void take(volley_pairs *from, size_t count, volley_pairs *to) {
    for (size_t i = 0; i < count; i++) {
        append_pair(to, from->items[i].a, from->items[i].b);
    }
    from->count -= count;
    memmove(from->items, from->items + count, from->count * sizeof *from->items);
}

static bool take_some(volley_pairs *self) {
    drain *state = self->user;
    state->called_early |= self->count != self->capacity;
    if (state->taken.count >= state->patience) {
        return state->agrees_when_full;
    }
    take(self, state->taken.count % 2 == 0 ? self->count : 1, &state->taken);
    return true;
}

static bool drains(pairs_query *query, const void *context, const volley_pairs *expected,
                   dice *random) {
    drain state = {growing_pairs(), SIZE_MAX, one_in(random, 2), false};
    if (one_in(random, 3)) {
        state.patience = below(random, expected->count + 1);
    }
    const size_t capacity = 1 + below(random, one_in(random, 2) ? 4 : 100);
    volley_pairs hits = {before_guard(capacity * sizeof(volley_pair)), capacity, 0, take_some,
                         &state};
    const volley_status status = query(context, &hits);
    const bool refused = state.taken.count >= state.patience && hits.count == capacity;
    take(&hits, hits.count, &state.taken);
    volley_pairs prefix = *expected;
    if (refused && state.taken.count < expected->count) {
        prefix.count = state.taken.count;
    }
    const bool same = same_pairs(&state.taken, &prefix);
    free(state.taken.items);
    STEP(same);
    REQUIRE(status == (prefix.count < expected->count ? VOLLEY_FULL : VOLLEY_OK));
    REQUIRE(!state.called_early);
    return true;
}

bool gives_pairs(pairs_query *query, const void *context, const volley_pairs *expected,
                 dice *random) {
    volley_pairs grown = growing_pairs();
    const volley_status grown_status = query(context, &grown);
    const bool same = same_pairs(&grown, expected);
    free(grown.items);
    STEP(same);
    REQUIRE(grown_status == VOLLEY_OK);
    const int turn = whole_between(random, 0, 3);
    if (turn == 3) {
        return drains(query, context, expected, random);
    }
    const size_t capacity = capacity_for(turn, expected->count, random);
    volley_pairs hits = {before_guard(capacity * sizeof(volley_pair)), capacity, 12345, NULL, NULL};
    const volley_status status = query(context, &hits);
    return is_prefix(status, hits.items, hits.count, capacity, expected->items, expected->count,
                     sizeof *hits.items);
}

bool bits_name_rows(const uint64_t *bits, size_t count, const volley_rows *expected) {
    size_t next = 0;
    for (size_t word = 0; word < VOLLEY_WORDS(count); word++) {
        uint64_t wanted = 0;
        for (; next < expected->count && expected->items[next] / 64 == word; next++) {
            wanted |= (uint64_t)1 << (expected->items[next] % 64);
        }
        REQUIRE_THAT(bits[word] == wanted, "word %zu is %llx in place of %llx", word,
                     (unsigned long long)bits[word], (unsigned long long)wanted);
    }
    return true;
}

volley_pair *random_pairs(size_t count, size_t a_count, size_t b_count, dice *random) {
    volley_pair *pairs = before_guard(count * sizeof *pairs);
    const bool in_order = one_in(random, 2);
    for (size_t i = 0; i < count; i++) {
        const size_t b = in_order ? i % b_count : below(random, b_count);
        const size_t a = one_in(random, 8) ? below(random, a_count) : b % a_count;
        pairs[i] = (volley_pair){(uint32_t)a, (uint32_t)b};
    }
    return pairs;
}
