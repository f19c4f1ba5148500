/* volley: batched 2D collision tests, with the same results on every machine. MIT licence.
 *
 * Describe your colliders as a batch of columns, then ask about them:
 *
 *     volley_shape player = volley_circle(240, 500, 3);
 *     volley_batch bullets = volley_circles(count, x, y, radius);
 *     volley_rows hits = {buffer, capacity, 0};
 *     volley_status status = volley_overlap(&player, &bullets, &hits);
 *
 * These hold for every call, unless its comment says otherwise:
 *
 * Hits      Touching is a hit. Margins add, and round the corners. Motion on either side makes a
 *           test swept: a hit at any time in 0..1 counts. A pair must also pass the filter.
 * Bad rows  A row with NaN, infinity, a magnitude above 2^30, a negative size, a rotation of the
 *           wrong length or a missing geometry hits nothing and disturbs no other row. volley_check
 *           finds it.
 * Statuses  A bad argument is refused before any result is written: counts become 0 and a single
 *           row VOLLEY_NO_ROW. A missing pointer gives VOLLEY_BAD_ARGUMENT. "Batch statuses" are
 *           VOLLEY_BAD_ARGUMENT (kind, column, stride or atlas) and VOLLEY_TOO_MANY. "Shape
 *           statuses" are VOLLEY_BAD_ARGUMENT (kind or atlas), VOLLEY_BAD_NUMBER, VOLLEY_BAD_SIZE,
 *           VOLLEY_BAD_ROTATION and VOLLEY_BAD_GEOMETRY.
 * Buffers   Any count and any 4-byte alignment serve, with no padding; structs need their natural
 *           alignment. A buffer of no items may be NULL. Outputs must not overlap inputs.
 * Lifetime  Pointers are borrowed until the call returns.
 * Threads   Any number of threads may call at once and share what is const, each with outputs of
 *           its own. Queries allocate nothing, start no threads and keep no state. */
#ifndef VOLLEY_H
#define VOLLEY_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#define VOLLEY_VERSION_MAJOR 0
#define VOLLEY_VERSION_MINOR 2
#define VOLLEY_VERSION_PATCH 0

/* Windows programs need no define: the same declarations link to the DLL and to the archive. */
#if defined(__GNUC__) && !defined(_WIN32)
#define VOLLEY_API __attribute__((visibility("default")))
#else
#define VOLLEY_API
#endif

#ifdef __cplusplus
extern "C" {
#endif

/* ---- Status ---- */

typedef enum volley_status {
    VOLLEY_OK = 0,
    VOLLEY_FULL,         /* the output filled and another hit exists */
    VOLLEY_BAD_ARGUMENT, /* null pointer, unknown kind, missing column, counts that differ */
    VOLLEY_BAD_NUMBER,   /* NaN, infinity or a magnitude above 2^30 */
    VOLLEY_BAD_SIZE,     /* negative radius, half extent or margin */
    VOLLEY_BAD_ROTATION, /* cos^2 + sin^2 is further than 2^-10 from 1; see also volley_instance */
    VOLLEY_BAD_ROW,      /* a listed row is not in its batch */
    VOLLEY_TOO_MANY,     /* more than VOLLEY_MAX_ROWS, or than VOLLEY_MAX_CORNERS */
    VOLLEY_NO_MEMORY,    /* an allocation failed */
    VOLLEY_UNSUPPORTED,  /* no such backend on this CPU */
    VOLLEY_BAD_GEOMETRY  /* no such geometry, or points that make no polygon or chain */
} volley_status;

/* A phrase for messages, in static storage. Never NULL. */
VOLLEY_API const char *volley_status_text(volley_status status);

#define VOLLEY_MAX_ROWS 0x7fffffffu
#define VOLLEY_NO_ROW 0xffffffffu

/* ---- Shapes ---- */

/* A point is a circle of radius 0, and a segment a capsule of radius 0. */
typedef enum volley_kind {
    VOLLEY_CIRCLE = 1,
    VOLLEY_AABB,    /* an upright box */
    VOLLEY_OBB,     /* a turned box */
    VOLLEY_CAPSULE, /* a segment with a radius around it */
    VOLLEY_ELLIPSE, /* has an OBB's fields; the half extents are its half axes, and may be 0 */
    VOLLEY_TAPER,   /* a capsule with a radius for each end: the hull of two discs */
    VOLLEY_INSTANCE /* a geometry of an atlas, such as a polygon, moved, turned and scaled */
} volley_kind;

typedef struct volley_atlas volley_atlas;

/* A positive angle turns the x axis toward the y axis. */
typedef struct volley_rotation {
    float cos, sin;
} volley_rotation;

/* Unlike libm's, these give the same bits everywhere, within 2^-22 of the true values. An angle
 * that is NaN or above 2^30 in magnitude gives (0, 0), which makes its box invalid. */
VOLLEY_API volley_rotation volley_degrees(float angle); /* exact at multiples of 90 */
VOLLEY_API volley_rotation volley_radians(float angle);
/* The same for arrays of count floats. cos or sin may be angles itself.
 * Statuses: VOLLEY_TOO_MANY. */
VOLLEY_API volley_status volley_degrees_many(size_t count, const float *angles, float *cos,
                                             float *sin);
VOLLEY_API volley_status volley_radians_many(size_t count, const float *angles, float *cos,
                                             float *sin);
/* One turn after the other, brought back to unit length: it never drifts, and drops any scale.
 * A rotation of length 0, or with NaN or infinity in it, gives (0, 0). */
VOLLEY_API volley_rotation volley_compose(volley_rotation a, volley_rotation b);

/* One collider. Fields that its kind does not use are ignored.
 * The filter: a pair can hit when (a.layer & b.mask) && (b.layer & a.mask), and they do not share
 * a group other than 0. Layer 0 switches a collider off. */
typedef struct volley_shape {
    volley_kind kind;
    float x, y;   /* centre; first end of a capsule or taper; an instance's origin */
    float radius; /* circle, capsule; a taper's first end */
    float half_width, half_height; /* AABB, OBB, ellipse */
    float cos, sin;                /* OBB, ellipse, instance */
    float end_x, end_y;            /* second end of a capsule or taper */
    float move_x, move_y;          /* displacement over the step, forward from x, y */
    float margin;                  /* a pair hits when its gap is within both margins together */
    uint32_t layer, mask, group;   /* the filter */
    float end_radius;              /* a taper's second end */
    uint32_t geometry;             /* instance: its number in the atlas */
    const volley_atlas *atlas;     /* instance */
} volley_shape;

/* These give no motion, margin or group, and every layer and mask bit. Set the fields to taste. */
static inline volley_shape volley_circle(float x, float y, float radius);
static inline volley_shape volley_aabb(float x, float y, float half_width, float half_height);
static inline volley_shape volley_obb(float x, float y, float half_width, float half_height,
                                      volley_rotation rotation);
static inline volley_shape volley_capsule(float x, float y, float end_x, float end_y, float radius);
static inline volley_shape volley_ellipse(float x, float y, float half_width, float half_height,
                                          volley_rotation rotation);
static inline volley_shape volley_taper(float x, float y, float end_x, float end_y, float radius,
                                        float end_radius);
/* The length of rotation scales the geometry and its radius, but not the margin or the motion; an
 * instance cannot mirror, shear or stretch. It is invalid with a length outside 2^-10..2^10
 * (VOLLEY_BAD_ROTATION), a geometry that is not in the atlas (VOLLEY_BAD_GEOMETRY), or one that
 * reaches further than 2^30 from x, y once scaled (VOLLEY_BAD_NUMBER). */
static inline volley_shape volley_instance(const volley_atlas *atlas, uint32_t geometry, float x,
                                           float y, volley_rotation rotation);
/* A moving point. */
static inline volley_shape volley_ray(float x, float y, float move_x, float move_y);

/* ---- Batches: borrowed columns of one kind ---- */

/* stride is the bytes from row to row, a multiple of 4: 0 for a plain array (the fast path), the
 * struct's size for a field in an array of structs, VOLLEY_SHARED for one value for all rows. */
#define VOLLEY_SHARED SIZE_MAX
typedef struct volley_floats {
    const float *data;
    size_t stride;
} volley_floats;
typedef struct volley_uints {
    const uint32_t *data;
    size_t stride;
} volley_uints;

/* count colliders, with a column for each field of volley_shape that the kind uses. A batch owns
 * nothing: its columns must outlive the calls that it is passed to. */
typedef struct volley_batch {
    volley_kind kind;
    size_t count;
    volley_floats x, y, radius, half_width, half_height, cos, sin, end_x, end_y;
    volley_floats move_x, move_y, margin; /* optional: NULL data means 0 */
    volley_uints layer, mask;             /* optional: NULL data means every bit */
    volley_uints group;                   /* optional: NULL data means 0 */
    volley_floats end_radius;
    volley_uints geometry;
    const volley_atlas *atlas; /* of all the instances; NULL counts as a missing column */
} volley_batch;

/* Batches over plain arrays of count floats, with no optional columns. */
static inline volley_batch volley_circles(size_t count, const float *x, const float *y,
                                          const float *radius);
static inline volley_batch volley_aabbs(size_t count, const float *x, const float *y,
                                        const float *half_width, const float *half_height);
static inline volley_batch volley_obbs(size_t count, const float *x, const float *y,
                                       const float *half_width, const float *half_height,
                                       const float *cos, const float *sin);
static inline volley_batch volley_capsules(size_t count, const float *x, const float *y,
                                           const float *end_x, const float *end_y,
                                           const float *radius);
static inline volley_batch volley_ellipses(size_t count, const float *x, const float *y,
                                           const float *half_width, const float *half_height,
                                           const float *cos, const float *sin);
static inline volley_batch volley_tapers(size_t count, const float *x, const float *y,
                                         const float *end_x, const float *end_y,
                                         const float *radius, const float *end_radius);
static inline volley_batch volley_instances(size_t count, const volley_atlas *atlas,
                                            const uint32_t *geometry, const float *x,
                                            const float *y, const float *cos, const float *sin);
/* A batch that points into an array of count shapes, stride bytes apart: sizeof(volley_shape), or
 * the size of your struct that holds one. All are read with the first one's kind and atlas. It has
 * every optional column: queries are faster if you set the data of those you do not use to NULL. */
static inline volley_batch volley_shapes(size_t count, const volley_shape *shapes, size_t stride);
/* A batch of one row that points into shape. Raise its count to repeat the row. */
static inline volley_batch volley_one(const volley_shape *shape);
/* Up to count rows from first on, cut at the batch's end. Rows restart at 0. */
static inline volley_batch volley_slice(const volley_batch *batch, size_t first, size_t count);
/* The same rows, held still: without their move columns. */
static inline volley_batch volley_still(volley_batch batch);
/* A copy of one row, valid or not. For a row that is not there, a shape that queries refuse. */
static inline volley_shape volley_row(const volley_batch *batch, size_t row);

/* Finds the first invalid row and returns why, as a shape status; else VOLLEY_OK or a batch status,
 * with VOLLEY_NO_ROW. bad_row may be NULL. */
VOLLEY_API volley_status volley_check(const volley_batch *batch, uint32_t *bad_row);

/* ---- Outputs ---- */

/* items has room for capacity entries. A query sets count, and leaves the entries past it alone.
 * VOLLEY_FULL leaves the first capacity hits; an exact fit is VOLLEY_OK. */
typedef struct volley_rows {
    uint32_t *items;
    size_t capacity, count;
} volley_rows;

typedef struct volley_pair {
    uint32_t a, b;
} volley_pair;

/* As volley_rows, for pairs. */
typedef struct volley_pairs {
    volley_pair *items;
    size_t capacity, count;
    /* Optional. Called when items is full and another pair exists: make room (use the pairs and
     * lower count, or grow items) and return true. No room made gives VOLLEY_FULL. It may run other
     * queries, but must not change the columns or the indexes that this one reads. */
    bool (*make_room)(struct volley_pairs *self);
    void *user;
} volley_pairs;

/* Outputs named bits take this many words. Row i is bit i % 64 of word i / 64; the rest are 0. */
#define VOLLEY_WORDS(count) (((count) + 63) / 64)

/* ---- Overlap. Rows come out ascending. ---- */

/* Whether two shapes hit. False for NULL or an invalid shape. */
VOLLEY_API bool volley_test(const volley_shape *a, const volley_shape *b);

/* The rows that shape hits. Statuses: VOLLEY_FULL, shape and batch statuses. */
VOLLEY_API volley_status volley_overlap(const volley_shape *shape, const volley_batch *batch,
                                        volley_rows *hits);
/* The same as VOLLEY_WORDS(batch->count) words. Statuses: shape and batch statuses. */
VOLLEY_API volley_status volley_overlap_bits(const volley_shape *shape, const volley_batch *batch,
                                             uint64_t *bits);
/* The lowest row that shape hits, or VOLLEY_NO_ROW. Statuses: shape and batch statuses. */
VOLLEY_API volley_status volley_overlap_first(const volley_shape *shape, const volley_batch *batch,
                                              uint32_t *row);
/* Row i of a against row i of b, as VOLLEY_WORDS(a->count) words.
 * Statuses: batch statuses; VOLLEY_BAD_ARGUMENT if the counts differ. */
VOLLEY_API volley_status volley_overlap_rowwise(const volley_batch *a, const volley_batch *b,
                                                uint64_t *bits);
/* Those of the count candidates that hit, in their order. b NULL means a. hits->items may be
 * candidates itself, provided that make_room does not move it.
 * Statuses: VOLLEY_FULL, VOLLEY_BAD_ROW, batch statuses. */
VOLLEY_API volley_status volley_overlap_listed(const volley_batch *a, const volley_batch *b,
                                               const volley_pair *candidates, size_t count,
                                               volley_pairs *hits);
/* Every row of a against every row of b, sorted by a then b. With b NULL, a against itself, a < b.
 * It tries every pair: when both sides are long, use an index.
 * Statuses: VOLLEY_FULL, batch statuses. */
VOLLEY_API volley_status volley_overlap_pairs(const volley_batch *a, const volley_batch *b,
                                              volley_pairs *hits);

/* ---- Contacts of listed pairs, at time 0, near or far, whatever the filter ---- */

/* distance is between the true shapes, without margins, and is negative when they overlap: moving
 * b by -distance along the unit normal, which points from a to b, is the shortest way to make them
 * just touch. distance <= the sum of the margins exactly when the pair, held still, hits. */
typedef struct volley_separation {
    float distance, normal_x, normal_y;
} volley_separation;

/* x, y is midway between the surfaces, which are distance apart there along the normal. feature
 * differs within a manifold and lasts while the same corner and face touch: key warm starts by it
 * and the pair. It is only a label, which other corners and faces may get later. Features swap when
 * a and b do, so list a pair in the same order at every step. */
typedef struct volley_contact {
    float x, y, distance;
    uint32_t feature;
} volley_contact;

/* points[0] is the deeper, with the separation's distance. Two faces give a second point if it is
 * within the margins or they are within 7 degrees of parallel, so its distance may be positive.
 * Unused points are zero. */
typedef struct volley_manifold {
    float normal_x, normal_y;
    uint32_t count;
    volley_contact points[2];
} volley_manifold;

/* pairs and out hold count entries. b NULL means a. A pair with an invalid row gets +infinity and
 * a zero normal, or a manifold of zeros. Statuses: VOLLEY_BAD_ROW, batch statuses. */
VOLLEY_API volley_status volley_separations(const volley_batch *a, const volley_batch *b,
                                            const volley_pair *pairs, size_t count,
                                            volley_separation *out);
VOLLEY_API volley_status volley_manifolds(const volley_batch *a, const volley_batch *b,
                                          const volley_pair *pairs, size_t count,
                                          volley_manifold *out);

/* ---- Casts and nearest ---- */

/* row is the row that was found (b's, for a pair); ties go to the lowest. x, y is on that row's
 * true surface, where it is at that time, and the unit normal points out of it. With nothing found,
 * row is VOLLEY_NO_ROW, time or distance is +infinity, and the rest is 0.
 * Where two sharp corners meet, an impact's normal is that of the face that is easiest to slide
 * along. To bounce, go on from the start plus time times move, not from x, y; a point needs a
 * margin. */
typedef struct volley_impact {
    uint32_t row;
    float time; /* in 0..1; 0 exactly when the pair hits before it moves */
    float x, y, normal_x, normal_y;
} volley_impact;

typedef struct volley_neighbor {
    uint32_t row;
    float distance; /* as in volley_separation */
    float x, y, normal_x, normal_y;
} volley_neighbor;

/* Cast option: pass over rows that are touched but not approached, so that a character slides along
 * a floor of tiles and still finds the wall. That includes tiles ahead whose tops it only grazes,
 * unless it has no width: a point could slip between them. A row that is met only corner to corner
 * yields to one whose face is met at the same time, to within rounding, even a higher row.
 * Give a character a margin if it walks on slopes, where rounding sinks it until it catches on a
 * joint, or if its floor is spread over several batches. */
enum { VOLLEY_SKIP_RECEDING = 1 };

/* More options. A call refuses those that are not for it with VOLLEY_BAD_ARGUMENT. */
enum {
    VOLLEY_SKIP_INSIDE = 2,  /* casts: pass over rows that are hit at time 0 */
    VOLLEY_SKIP_OWN_ROW = 4, /* the _many calls: a query passes over the row with its number */
    VOLLEY_BARE_ROWS = 8     /* every call with options: ignore the rows' margins and motion */
};

/* The first touch of each listed pair that hits. pairs and out hold count entries. b NULL means a.
 * Statuses: VOLLEY_BAD_ROW, batch statuses. */
VOLLEY_API volley_status volley_impacts(const volley_batch *a, const volley_batch *b,
                                        const volley_pair *pairs, size_t count, volley_impact *out);
/* The earliest impact of shape on any row. options is 0, or cast options joined with |.
 * Statuses: shape and batch statuses. */
VOLLEY_API volley_status volley_cast(const volley_shape *shape, const volley_batch *batch,
                                     unsigned options, volley_impact *earliest);
/* Of the rows that pass the filter, the one at the least distance at time 0, if that is at most
 * max_distance, which may be +infinity. Statuses: shape and batch statuses; VOLLEY_BAD_NUMBER if
 * max_distance is NaN, VOLLEY_BAD_SIZE if it is negative. */
VOLLEY_API volley_status volley_nearest(const volley_shape *shape, const volley_batch *batch,
                                        float max_distance, volley_neighbor *nearest);

/* ---- Memory and threads, lent by the caller ---- */

/* NULL in its place means the C library. It is copied; user must outlive what was created with it.
 * allocate returns NULL on failure; alignment is a power of two, at most 64. release gets the size
 * that was allocated. Both run only on the thread that calls volley. */
typedef struct volley_allocator {
    void *(*allocate)(size_t size, size_t alignment, void *user);
    void (*release)(void *memory, size_t size, void *user);
    void *user;
} volley_allocator;

/* NULL in its place means the calling thread. run calls task(i, context) for every i below count,
 * in any order on any threads, and returns when all have finished. */
typedef struct volley_workers {
    void (*run)(void (*task)(size_t i, void *context), size_t count, void *context, void *user);
    void *user;
} volley_workers;

/* ---- Atlas: geometries in frames of their own. One batch of instances holds any mix. ---- */

/* A geometry is checked once, when it is added, and gets the lowest free number from 1 up, so a
 * zeroed row hits nothing. A call that fails changes nothing. An index borrows the atlas until it
 * is rebuilt or destroyed; adding to the atlas leaves it good. While a call changes an atlas, no
 * other thread may use it. points holds count points, as x, y, x, y ... */

#define VOLLEY_MAX_CORNERS 64

/* An empty atlas, or NULL if memory ran out or the allocator lacks a function. */
VOLLEY_API volley_atlas *volley_atlas_create(const volley_allocator *allocator);
/* NULL is allowed. */
VOLLEY_API void volley_atlas_destroy(volley_atlas *atlas);
/* A shape of any kind but an instance, anywhere in the frame. Its motion, margin and filter are
 * ignored: those belong to the rows. Statuses: shape statuses, VOLLEY_NO_MEMORY. */
VOLLEY_API volley_status volley_atlas_add(volley_atlas *atlas, const volley_shape *shape,
                                          uint32_t *geometry);
/* A convex outline in either winding, grown by radius. Repeated corners are dropped, as are those
 * nearer to a side than 2^-24 of the largest coordinate; what is left may be a segment or a point.
 * Statuses: VOLLEY_BAD_NUMBER, VOLLEY_BAD_SIZE, VOLLEY_NO_MEMORY; VOLLEY_BAD_GEOMETRY for no
 * points, or an outline that is concave or crosses itself; VOLLEY_TOO_MANY if more than
 * VOLLEY_MAX_CORNERS are left. */
VOLLEY_API volley_status volley_atlas_add_polygon(volley_atlas *atlas, size_t count,
                                                  const float *points, float radius,
                                                  uint32_t *geometry);
/* The same for the convex hull of any points. */
VOLLEY_API volley_status volley_atlas_add_hull(volley_atlas *atlas, size_t count,
                                               const float *points, float radius,
                                               uint32_t *geometry);
/* A level's outline, of any form, as one-sided edges that know their neighbours. edges gets their
 * numbers: count of them if closed, else count - 1. Give all their rows the same placement. The
 * edge from p to q faces along (q.y - p.y, p.x - q.x): with y up, the solid side is on its left.
 *
 * One-sided  An edge ignores other edges, and any shape whose centre is behind its line at time 0:
 *            that pair does not hit, is never the nearest, and has an invalid pair's contact. The
 *            centre of a polygon is its centroid, and that of a capsule or taper its midpoint.
 *            Other shapes hit the edge as they would a segment.
 * Smooth     A normal is the edge's own, or lies between that and a neighbour's at a convex joint;
 *            an open end turns a quarter. Any other is turned into that range, and a depth is then
 *            the move along it that clears the edge. So nothing catches on a joint.
 * Tight      Nothing passes between joined edges; both may report the contact. A point that slides
 *            or bounces needs a margin above the rounding of its coordinates.
 *
 * For a jump-through platform, also ignore a pair that begins deeply overlapped until it ends.
 * To join two chains, extend each by a point of the other, and give that extra edge no row.
 * Statuses: VOLLEY_BAD_NUMBER, VOLLEY_TOO_MANY, VOLLEY_NO_MEMORY; VOLLEY_BAD_GEOMETRY for fewer
 * than two points, or a point that equals the next. */
VOLLEY_API volley_status volley_atlas_add_chain(volley_atlas *atlas, size_t count,
                                                const float *points, bool closed, uint32_t *edges);
/* Frees the number. An index that holds it stays safe to query, but its answers for those rows are
 * unspecified until it is rebuilt. Statuses: VOLLEY_BAD_GEOMETRY. */
VOLLEY_API volley_status volley_atlas_remove(volley_atlas *atlas, uint32_t geometry);
/* The corners that were kept of a polygon, hull or edge, turning from x toward y. points has room
 * for VOLLEY_MAX_CORNERS of them. Returns how many: 0 for any other geometry, or for NULL. */
VOLLEY_API size_t volley_atlas_corners(const volley_atlas *atlas, uint32_t geometry, float *points);

/* ---- Index: a copy of one batch, cheap enough to rebuild every frame ---- */

/* It finds exactly what the calls above find. The order of its rows and pairs is fixed by its
 * input, and otherwise unspecified. Threads may query one index at once, but not during a build. */
typedef struct volley_index volley_index;

/* An empty index, or NULL if memory ran out or the allocator lacks a function. */
VOLLEY_API volley_index *volley_index_create(const volley_allocator *allocator);
/* NULL is allowed. */
VOLLEY_API void volley_index_destroy(volley_index *index);
/* Replaces the contents with a copy of batch, its motion, margins and filter included. It allocates
 * only to grow, and any failure leaves the index empty. Statuses: VOLLEY_NO_MEMORY, batch statuses;
 * VOLLEY_BAD_ARGUMENT for workers without run. */
VOLLEY_API volley_status volley_index_build(volley_index *index, const volley_batch *batch,
                                            const volley_workers *workers);

/* As volley_overlap, in the index's order. Statuses: VOLLEY_FULL, shape statuses. */
VOLLEY_API volley_status volley_index_overlap(const volley_index *index, const volley_shape *shape,
                                              volley_rows *hits);
/* As volley_nearest. Statuses: shape statuses, and those for max_distance. */
VOLLEY_API volley_status volley_index_nearest(const volley_index *index, const volley_shape *shape,
                                              float max_distance, volley_neighbor *nearest);
/* As volley_cast for each row of queries; earliest holds queries->count entries. An invalid row
 * finds nothing. Statuses: batch statuses. */
VOLLEY_API volley_status volley_index_cast(const volley_index *index, const volley_batch *queries,
                                           unsigned options, volley_impact *earliest);
/* As volley_overlap_pairs, in the index's order. With b NULL, a against itself, a < b.
 * Statuses: VOLLEY_FULL. */
VOLLEY_API volley_status volley_index_pairs(const volley_index *a, const volley_index *b,
                                            volley_pairs *hits);
/* One share of that work, for one thread: parts 0 to parts - 1, joined in order, equal
 * volley_index_pairs. Statuses: VOLLEY_FULL; VOLLEY_BAD_ARGUMENT unless part < parts. */
VOLLEY_API volley_status volley_index_pairs_part(const volley_index *a, const volley_index *b,
                                                 size_t part, size_t parts, volley_pairs *hits);
/* Sorts count pairs in place, by a then b. It does nothing with NULL. */
VOLLEY_API void volley_sort_pairs(volley_pair *pairs, size_t count);

/* ---- Many queries of an index at once, which is several times faster than one by one ----
 *
 * Row i of queries has the number first + i, so that a thread can take a slice. An invalid query
 * finds nothing. Statuses: batch statuses; VOLLEY_TOO_MANY if a number would be past the rows'. */

/* In each pair, a is a query's number and b a row that it hits. They ascend by a, so they serve as
 * neighbour lists, and then follow the index's order. Statuses: also VOLLEY_FULL. */
VOLLEY_API volley_status volley_index_overlap_many(const volley_index *index,
                                                   const volley_batch *queries, size_t first,
                                                   unsigned options, volley_pairs *hits);
/* The output holds k entries for each query: its earliest or nearest rows in order, then entries of
 * "nothing found". Statuses: also those for max_distance, and VOLLEY_BAD_ARGUMENT if k is 0. */
VOLLEY_API volley_status volley_index_cast_many(const volley_index *index,
                                                const volley_batch *queries, size_t first,
                                                unsigned options, size_t k,
                                                volley_impact *earliest);
VOLLEY_API volley_status volley_index_nearest_many(const volley_index *index,
                                                   const volley_batch *queries, size_t first,
                                                   unsigned options, size_t k, float max_distance,
                                                   volley_neighbor *nearest);

/* ---- Tracker: the pairs of one batch, from step to step ---- */

/* After an update, pairs and manifolds are what volley_overlap_pairs(batch, NULL) and
 * volley_manifolds give, bit for bit, whatever came before. previous, ended and the index's order
 * depend on history: after a reorder, update once; after a rollback, update once with the very rows
 * that the last update before the save was given.
 * A row's number is its identity, so switch a dead row off (layer 0) and reuse it a step later.
 * Rows that share a group other than 0, as a level's should, cost no pairs.
 * The fields are read-only, and good until the next update. An empty list may be NULL. */
typedef struct volley_tracker {
    size_t count;
    const volley_pair *pairs;         /* a < b, sorted by a then b */
    const uint32_t *previous;         /* a pair's place one update ago; VOLLEY_NO_ROW if it began */
    const volley_manifold *manifolds; /* one a pair; NULL without VOLLEY_WITH_MANIFOLDS */
    size_t ended_count;
    const volley_pair *ended;  /* the pairs of one update ago that are gone, sorted */
    const volley_index *index; /* of the batch, for queries; it borrows the batch's atlas */
} volley_tracker;

enum { VOLLEY_WITH_MANIFOLDS = 256 };

/* An empty tracker; with is 0 or VOLLEY_WITH_MANIFOLDS. NULL for an unknown flag, an allocator that
 * lacks a function, or no memory. */
VOLLEY_API volley_tracker *volley_tracker_create(unsigned with, const volley_allocator *allocator);
/* NULL is allowed. */
VOLLEY_API void volley_tracker_destroy(volley_tracker *tracker);
/* Reads every row, finds those that changed, and tests again only what they could affect. The
 * count, the kind, the columns and the atlas or its geometries may change too. It allocates only to
 * grow, and any failure leaves the tracker empty, as if new. No other thread may use the tracker or
 * its index meanwhile. Statuses: VOLLEY_NO_MEMORY, batch statuses; VOLLEY_TOO_MANY for more than
 * VOLLEY_MAX_ROWS pairs; VOLLEY_BAD_ARGUMENT for workers without run. */
VOLLEY_API volley_status volley_tracker_update(volley_tracker *tracker, const volley_batch *batch,
                                               const volley_workers *workers);

/* ---- Store: owned, aligned columns that the caller reads and writes directly ---- */

enum { VOLLEY_WITH_MOTION = 1, VOLLEY_WITH_MARGIN = 2, VOLLEY_WITH_FILTER = 4 };

/* Columns that the kind and options do not call for are NULL; the others are 64-byte aligned and
 * hold capacity entries. Write to the columns, not to these fields. Growth moves the columns. A
 * call that fails changes nothing. While a call changes a store, no other thread may use it. */
typedef struct volley_store {
    volley_kind kind;
    size_t count, capacity;
    float *x, *y, *radius, *half_width, *half_height, *cos, *sin, *end_x, *end_y;
    float *move_x, *move_y, *margin;
    uint32_t *layer, *mask, *group;
    uint64_t *id; /* the caller's, follows its row */
    float *end_radius;
    uint32_t *geometry;
    const volley_atlas *atlas; /* of a store of instances; the one field that is yours to set */
} volley_store;

/* An empty store with the optional columns named by the VOLLEY_WITH_ flags in with. NULL for an
 * unknown kind or flag, an allocator that lacks a function, or no memory. */
VOLLEY_API volley_store *volley_store_create(volley_kind kind, unsigned with,
                                             const volley_allocator *allocator);
/* NULL is allowed. */
VOLLEY_API void volley_store_destroy(volley_store *store);
/* Sets count. New rows are zero, but for cos 1 and every layer and mask bit. Shrinking keeps the
 * memory. Statuses: VOLLEY_TOO_MANY, VOLLEY_NO_MEMORY. */
VOLLEY_API volley_status volley_store_resize(volley_store *store, size_t count);
/* Appends a row. An instance sets the store's atlas if that is NULL.
 * Statuses: shape statuses, VOLLEY_TOO_MANY, VOLLEY_NO_MEMORY; VOLLEY_BAD_ARGUMENT for a shape of
 * another kind or atlas, or with a motion, margin or filter that has no column here. */
VOLLEY_API volley_status volley_store_add(volley_store *store, const volley_shape *shape,
                                          uint64_t id);
/* The last row takes the removed one's place. Statuses: VOLLEY_BAD_ROW. */
VOLLEY_API volley_status volley_store_remove(volley_store *store, uint32_t row);
/* Keeps the rows whose bit is set, in order. bits holds VOLLEY_WORDS(store->count) words. */
VOLLEY_API volley_status volley_store_keep(volley_store *store, const uint64_t *bits);
/* The store's rows as a batch, good until the count changes or the store is destroyed. */
static inline volley_batch volley_store_batch(const volley_store *store);

/* volley_store_keep for an array of your own, of count items of item_size bytes: moves the items
 * whose bit is set to the front, in order, and returns how many (0 if a pointer is NULL). */
VOLLEY_API size_t volley_keep(void *column, size_t item_size, size_t count, const uint64_t *bits);

/* ---- Rows in spatial order, so that what touches in the world is close in memory ---- */

/* Every row of the batch that the index was built from, once: near ones together, and those that
 * are invalid or switched off last. Statuses: VOLLEY_FULL unless order has room for them all. */
VOLLEY_API volley_status volley_index_order(const volley_index *index, volley_rows *order);
/* Row i becomes what row order[i] was; the columns stay where they are. It allocates only to grow.
 * Statuses: VOLLEY_NO_MEMORY; VOLLEY_BAD_ROW unless order lists each of the store's rows once. */
VOLLEY_API volley_status volley_store_reorder(volley_store *store, const uint32_t *order,
                                              size_t count);
/* The same from an array of your own into another: to[i] = from[rows[i]], for count items of
 * item_size bytes. The rows are not checked. It does nothing if a pointer is NULL. */
VOLLEY_API void volley_gather(void *to, const void *from, size_t item_size, const uint32_t *rows,
                              size_t count);

/* ---- Backends. All give the same results; the best is chosen for you. Names are static. ---- */

/* The one in use: "scalar", "sse", "avx2", "avx512" or "neon". */
VOLLEY_API const char *volley_backend(void);
/* Those that this CPU runs, best first; NULL past the end. */
VOLLEY_API const char *volley_backend_name(size_t index);
/* Switches the whole process, safely even while other threads query.
 * Statuses: VOLLEY_UNSUPPORTED, which changes nothing. */
VOLLEY_API volley_status volley_use_backend(const char *name);
/* The library's version, as "major.minor.patch". */
VOLLEY_API const char *volley_version(void);

/* ---- The inline calls declared above. Nothing below adds to the contract. ---- */

static inline volley_shape volley_circle(float x, float y, float radius) {
    volley_shape shape;
    shape.kind = VOLLEY_CIRCLE;
    shape.x = x;
    shape.y = y;
    shape.radius = radius;
    shape.half_width = shape.half_height = 0;
    shape.cos = 1;
    shape.sin = 0;
    shape.end_x = shape.end_y = 0;
    shape.move_x = shape.move_y = shape.margin = 0;
    shape.layer = shape.mask = UINT32_MAX;
    shape.group = 0;
    shape.end_radius = 0;
    shape.geometry = 0;
    shape.atlas = NULL;
    return shape;
}

static inline volley_shape volley_aabb(float x, float y, float half_width, float half_height) {
    volley_shape shape = volley_circle(x, y, 0);
    shape.kind = VOLLEY_AABB;
    shape.half_width = half_width;
    shape.half_height = half_height;
    return shape;
}

static inline volley_shape volley_obb(float x, float y, float half_width, float half_height,
                                      volley_rotation rotation) {
    volley_shape shape = volley_aabb(x, y, half_width, half_height);
    shape.kind = VOLLEY_OBB;
    shape.cos = rotation.cos;
    shape.sin = rotation.sin;
    return shape;
}

static inline volley_shape volley_capsule(float x, float y, float end_x, float end_y,
                                          float radius) {
    volley_shape shape = volley_circle(x, y, radius);
    shape.kind = VOLLEY_CAPSULE;
    shape.end_x = end_x;
    shape.end_y = end_y;
    return shape;
}

static inline volley_shape volley_ellipse(float x, float y, float half_width, float half_height,
                                          volley_rotation rotation) {
    volley_shape shape = volley_obb(x, y, half_width, half_height, rotation);
    shape.kind = VOLLEY_ELLIPSE;
    return shape;
}

static inline volley_shape volley_taper(float x, float y, float end_x, float end_y, float radius,
                                        float end_radius) {
    volley_shape shape = volley_capsule(x, y, end_x, end_y, radius);
    shape.kind = VOLLEY_TAPER;
    shape.end_radius = end_radius;
    return shape;
}

static inline volley_shape volley_instance(const volley_atlas *atlas, uint32_t geometry, float x,
                                           float y, volley_rotation rotation) {
    volley_shape shape = volley_obb(x, y, 0, 0, rotation);
    shape.kind = VOLLEY_INSTANCE;
    shape.geometry = geometry;
    shape.atlas = atlas;
    return shape;
}

static inline volley_shape volley_ray(float x, float y, float move_x, float move_y) {
    volley_shape shape = volley_circle(x, y, 0);
    shape.move_x = move_x;
    shape.move_y = move_y;
    return shape;
}

/* Applies X to the name of each column. Private to volley: the list will grow. */
// clang-format off
#define VOLLEY_EACH_COLUMN_(X)                                                                     \
    X(x) X(y) X(radius) X(half_width) X(half_height) X(cos) X(sin) X(end_x) X(end_y)               \
    X(move_x) X(move_y) X(margin) X(layer) X(mask) X(group) X(end_radius) X(geometry)
// clang-format on

static inline volley_batch volley_circles(size_t count, const float *x, const float *y,
                                          const float *radius) {
    volley_batch batch;
    batch.kind = VOLLEY_CIRCLE;
    batch.count = count;
#define VOLLEY_CLEAR_(column)                                                                      \
    batch.column.data = NULL;                                                                      \
    batch.column.stride = 0;
    VOLLEY_EACH_COLUMN_(VOLLEY_CLEAR_)
#undef VOLLEY_CLEAR_
    batch.x.data = x;
    batch.y.data = y;
    batch.radius.data = radius;
    batch.atlas = NULL;
    return batch;
}

static inline volley_batch volley_aabbs(size_t count, const float *x, const float *y,
                                        const float *half_width, const float *half_height) {
    volley_batch batch = volley_circles(count, x, y, NULL);
    batch.kind = VOLLEY_AABB;
    batch.half_width.data = half_width;
    batch.half_height.data = half_height;
    return batch;
}

static inline volley_batch volley_obbs(size_t count, const float *x, const float *y,
                                       const float *half_width, const float *half_height,
                                       const float *cos, const float *sin) {
    volley_batch batch = volley_aabbs(count, x, y, half_width, half_height);
    batch.kind = VOLLEY_OBB;
    batch.cos.data = cos;
    batch.sin.data = sin;
    return batch;
}

static inline volley_batch volley_capsules(size_t count, const float *x, const float *y,
                                           const float *end_x, const float *end_y,
                                           const float *radius) {
    volley_batch batch = volley_circles(count, x, y, radius);
    batch.kind = VOLLEY_CAPSULE;
    batch.end_x.data = end_x;
    batch.end_y.data = end_y;
    return batch;
}

static inline volley_batch volley_ellipses(size_t count, const float *x, const float *y,
                                           const float *half_width, const float *half_height,
                                           const float *cos, const float *sin) {
    volley_batch batch = volley_obbs(count, x, y, half_width, half_height, cos, sin);
    batch.kind = VOLLEY_ELLIPSE;
    return batch;
}

static inline volley_batch volley_tapers(size_t count, const float *x, const float *y,
                                         const float *end_x, const float *end_y,
                                         const float *radius, const float *end_radius) {
    volley_batch batch = volley_capsules(count, x, y, end_x, end_y, radius);
    batch.kind = VOLLEY_TAPER;
    batch.end_radius.data = end_radius;
    return batch;
}

static inline volley_batch volley_instances(size_t count, const volley_atlas *atlas,
                                            const uint32_t *geometry, const float *x,
                                            const float *y, const float *cos, const float *sin) {
    volley_batch batch = volley_obbs(count, x, y, NULL, NULL, cos, sin);
    batch.kind = VOLLEY_INSTANCE;
    batch.geometry.data = geometry;
    batch.atlas = atlas;
    return batch;
}

/* Given NULL, this and the calls below return a batch that lacks its columns, which queries refuse.
 */
static inline volley_batch volley_shapes(size_t count, const volley_shape *shapes, size_t stride) {
    volley_batch batch = volley_circles(count, NULL, NULL, NULL);
    if (shapes != NULL && count > 0) {
        batch.kind = shapes->kind;
        if (batch.kind == VOLLEY_INSTANCE) {
            batch.atlas = shapes->atlas;
        }
#define VOLLEY_POINT_(column)                                                                      \
    batch.column.data = &shapes->column;                                                           \
    batch.column.stride = stride == 0 ? sizeof *shapes : stride;
        VOLLEY_EACH_COLUMN_(VOLLEY_POINT_)
#undef VOLLEY_POINT_
    }
    return batch;
}

static inline volley_batch volley_one(const volley_shape *shape) {
    return volley_shapes(1, shape, VOLLEY_SHARED);
}

static inline size_t volley_items_before_(size_t row, size_t stride) {
    if (stride == VOLLEY_SHARED) {
        return 0;
    }
    return stride == 0 ? row : row * (stride / 4);
}

static inline volley_batch volley_slice(const volley_batch *batch, size_t first, size_t count) {
    volley_batch slice = volley_circles(1, NULL, NULL, NULL);
    if (batch != NULL) {
        const size_t rest = first < batch->count ? batch->count - first : 0;
        const size_t start = rest > 0 ? first : 0;
        slice = *batch;
        slice.count = count < rest ? count : rest;
#define VOLLEY_ADVANCE_(column)                                                                    \
    if (slice.column.data != NULL) {                                                               \
        slice.column.data += volley_items_before_(start, slice.column.stride);                     \
    }
        VOLLEY_EACH_COLUMN_(VOLLEY_ADVANCE_)
#undef VOLLEY_ADVANCE_
    }
    return slice;
}

static inline volley_batch volley_still(volley_batch batch) {
    batch.move_x.data = batch.move_y.data = NULL;
    return batch;
}

/* Private to volley. It writes only the fields that the kind uses, so shapes can grow. */
VOLLEY_API void volley_read_row_(const volley_batch *batch, size_t row, volley_shape *shape);

static inline volley_shape volley_row(const volley_batch *batch, size_t row) {
    volley_shape shape = volley_circle(0, 0, 0);
    shape.kind = (volley_kind)0;
    volley_read_row_(batch, row, &shape);
    return shape;
}

static inline volley_batch volley_store_batch(const volley_store *store) {
    volley_batch batch = volley_circles(1, NULL, NULL, NULL);
    if (store != NULL) {
        batch.kind = store->kind;
        batch.count = store->count;
        batch.atlas = store->atlas;
#define VOLLEY_BORROW_(column) batch.column.data = store->column;
        VOLLEY_EACH_COLUMN_(VOLLEY_BORROW_)
#undef VOLLEY_BORROW_
    }
    return batch;
}

#ifdef __cplusplus
}
#endif
#endif
