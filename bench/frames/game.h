/* Whole frames: each backend plays its own copy of a game, and all must reach the same state. */
#ifndef BENCH_FRAMES_GAME_H
#define BENCH_FRAMES_GAME_H

#include "engine/fail.h"
#include "engine/random.h"
#include "engine/trial.h"

typedef struct game {
    const char *noun; /* what the rows are */
    void *(*create)(arena *memory, size_t rows);
    size_t (*play_frame)(void *state); /* returns its hits */
    /* Of everything that the frame's queries decided. */
    uint64_t (*hash)(const void *state);
} game;

/* Plays the game at each of the sizes, which end with 0, or at --count alone. */
void play_game(trial *self, const game *rules, const size_t *sizes);

/* Continues a hash over items made of 4-byte fields. */
uint64_t hash_items(uint64_t hash, const void *items, size_t count, size_t item_size);
uint64_t hash_positions(uint64_t hash, const volley_store *store);

/* Pairs of circles with their separations, in buffers that grow and keep their room. */
typedef struct contact_list {
    volley_pairs *pairs;
    volley_separation *separations;
    size_t capacity;
    arena *memory;
} contact_list;

/* Moves each pair's a, and its b if that is one of the circles too, by share of the depth. */
void push_pairs(volley_store *circles, const volley_pair *pairs,
                const volley_separation *separations, size_t count, float share, bool both_move);

contact_list create_contact_list(arena *memory);
/* Moves the circles of the list's pairs out of what they overlap by share of the depth, and returns
 * how many pairs there are. With walls NULL they meet each other, else the walls, which stay. */
size_t push_listed(contact_list *list, volley_store *circles, const volley_store *walls,
                   float share);

#endif
