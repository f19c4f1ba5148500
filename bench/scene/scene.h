/* A user's colliders: read from CSV and drawn as SVG. docs/benchmarking.md gives the format. */
#ifndef SCENE_H
#define SCENE_H

#include <volley.h>

#define SCENE_MAX_MIB 256
#define SCENE_MAX_BYTES ((size_t)SCENE_MAX_MIB << 20)

/* Messages call these by their flags: --radius, --decimal and so on. All zero means none. */
typedef struct scene_options {
    const char *const *ignored; /* names of columns to pass over; each must be in the header */
    size_t ignored_count;
    float radius; /* for a file with no radius column */
    bool has_radius;
    char decimal;           /* '.' or ',' to state the decimal mark; 0 to take it from the file */
    bool relative_outlines; /* x and y move an outline, even one that already lies there */
    bool keep_origin;       /* far coordinates are rounded where they are */
} scene_options;

/* text is one line of UTF-8 without control characters, such as
 *     line 3, column 2 (y): "abc" is not a number
 * It leaves out the file's name. line and column count from 1, and are 0 where none applies. */
typedef struct scene_error {
    size_t line, column;
    char text[512];
} scene_error;

/* A polygon has the kind VOLLEY_INSTANCE, but no atlas yet. Its corners and rings are runs of the
 * scene's, and the shape's x, y, cos, sin and radius place and round it. */
typedef struct scene_row {
    volley_shape shape;
    size_t line; /* in the file */
    uint32_t first_corner, corner_count;
    uint32_t first_ring, ring_count;
} scene_row;

/* It has its row's next corner_count corners. A hole is in the last ring before it that is none. */
typedef struct scene_ring {
    uint32_t corner_count;
    bool is_hole;
} scene_ring;

enum { SCENE_MAX_WARNINGS = 32 };

/* Each tells why a column with a known name was ignored. */
typedef struct scene_warnings {
    size_t count;
    scene_error items[SCENE_MAX_WARNINGS];
} scene_warnings;

typedef struct scene_point {
    double x, y;
} scene_point;

/* How far rounding to floats moved a coordinate, and on which line. */
typedef struct scene_rounding {
    size_t line;
    double distance;
} scene_rounding;

/* One or more valid rows. Its texts are as clean as an error's. */
typedef struct scene_file {
    size_t count;
    scene_row *rows;
    size_t corner_count;
    float *corners; /* x, y, x, y ... */
    size_t ring_count;
    scene_ring *rings;
    size_t solid_count;    /* polygons that are no single convex geometry */
    size_t part_count;     /* the edges and pieces of them all */
    scene_point origin;    /* add it to a place in the scene to get the file's coordinates */
    scene_rounding coarse; /* the worst that is large beside its shape; else line 0 */
    size_t empty_outlines; /* such as POLYGON EMPTY; they have no rows */
    bool is_flattened;     /* an outline had Z or M */
    unsigned with;         /* the VOLLEY_WITH_ flags of the optional columns that were read */
    char *description;     /* how the file was read, in a few sentences */
    size_t ignored_columns;
    scene_warnings warnings;
} scene_file;

/* The caller destroys the scene. On failure, NULL and a filled error. options may be NULL. */
scene_file *scene_parse(const void *bytes, size_t size, const scene_options *options,
                        scene_error *error);
/* The same from a file or a pipe. The path "-" is standard input. */
scene_file *scene_read(const char *path, const scene_options *options, scene_error *error);
/* NULL is allowed. */
void scene_destroy(scene_file *scene);

/* The store has the scene's rows in order, with the number of each as its id. A solid takes several
 * rows of the store: they share that id and a group, and have its radius in their margin. */
typedef struct scene_colliders {
    volley_store *store;
    volley_atlas *atlas; /* NULL unless the scene has polygons or several kinds */
    size_t solid_count;
} scene_colliders;

/* The caller releases out. On failure, false, a filled error and nothing to release. */
bool scene_load(const scene_file *scene, scene_colliders *out, scene_error *error);
void scene_release(scene_colliders *colliders);
/* Turns pairs of the store's rows into pairs of the scene's, sorted and each once. */
void scene_merge_pairs(const scene_colliders *colliders, volley_pairs *pairs);

/* Draws the rows of scene, marking those whose bit is set in hit (VOLLEY_WORDS(scene->count)
 * words). title may be any text, such as the file's name. On failure, false and a filled error. */
bool scene_write_svg(const char *path, const scene_file *scene, const scene_colliders *colliders,
                     const uint64_t *hit, const char *title, scene_error *error);

#endif
