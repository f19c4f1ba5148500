/* A seeded world that changes from step to step, in all the ways that a tracker must follow. */
#ifndef STORY_H
#define STORY_H

#include "../geometry/dice.h"

#include <volley.h>

/* How the rows move at each step. */
typedef enum pace {
    AT_REST,
    FEW_MOVE,
    JITTERING,
    DRIFTING, /* each on a slow course of its own, so that gaps close at the greatest rate */
    HALF_DRIFT,
    TURNING,
    SWELLING, /* sizes, margins and motion grow or shrink slowly */
    RUSHING,
    PACES
} pace;

/* What befalls a few rows, or the batch. */
typedef enum event {
    NO_EVENT,
    TELEPORTS,
    BAD_NUMBERS,
    SWITCHES,
    NEW_SIZES,
    NEW_MARGINS,
    NEW_MOTION,
    NEW_FILTERS,
    ALL_SCROLL,     /* they come to share a long move, or to stand still */
    NEW_GEOMETRIES, /* removed, or added again as something else */
    MORE_ROWS,
    FEWER_ROWS,
    ROW_REMOVED,
    ROWS_CLOSE_UP, /* over some that are removed */
    ROWS_SWAP,
    ROWS_SHUFFLED,
    SAVE_OR_ROLL_BACK,
    NEW_LAYOUT,
    NEW_BACKEND,
    NEW_ATLAS, /* this and those below start the tracker afresh */
    NEW_COLUMNS,
    HANDLES_OR_NONE,
    NEW_KIND,
    NO_ROWS,
    EVENTS
} event;

enum { STORY_KINDS = VOLLEY_INSTANCE, STORY_GEOMETRIES = 24 };

typedef struct story_row {
    volley_shape shape;
    uint64_t handle;
} story_row;

typedef struct story {
    dice random;
    volley_kind kind;
    unsigned with;
    bool strided, has_handles;
    float unit, corner, side; /* a row's size, and the square in which the rows start */
    size_t count, usual_count, saved_count, shown_count;
    story_row *rows, *saved, *shown; /* the last as they were in the last batch */
    uint32_t *columns;
    uint64_t *handles, handles_given;
    volley_rows changed; /* those that differ from the batch before, in no order, and some others */
    volley_atlas *atlas;
} story;

/* The rows have about two pairs each. */
story begin_story(volley_kind kind, unsigned with, size_t count, uint64_t seed);
void end_story(story *own);
void move_rows(story *own, pace how);
void befall(story *own, event what);
/* Good until the story goes on. */
volley_batch story_batch(story *own);

#endif
