/* Answers pairs of rows that have been placed already, with the routines that the classes use.
 *
 * 1. Queue the pairs by class, each with its earlier family first.
 * 2. Take a few vectors of a queue through each step in turn. One long chain of dependent work
 *    would leave the CPU waiting.
 * 3. Write each verdict and manifold to its pair's place. */
#include "narrow/boxes.h"
#include "narrow/faces.h"
#include "narrow/report.h"

/* ---- Queues ---- */

enum { STAGED_VECTORS = 32 / LANES < 8 ? 32 / LANES : 8, STAGED_PAIRS = STAGED_VECTORS * LANES };

/* The pairs of one class, in which capsules count as boxes. An entry is twice a pair's place, plus
 * 1 if its b comes first: the place of that row among the rows of all the pairs. */
typedef struct class_queue {
    const placed_rows *rows;
    pair_stream *stream;
    family families[2];
    const uint32_t *entries;
    size_t count;
} class_queue;

KERNEL size_t row_at(const volley_pair *pairs, uint32_t entry) {
    return read_item((const char *)pairs + (size_t)entry * sizeof(uint32_t));
}

KERNEL void load_side(const class_queue *queue, size_t first, uint32_t side, family of,
                      placed *restrict body) {
    const void *from[LANES];
    UNROLLED for (size_t i = 0; i < LANES; i++) {
        const size_t row = row_at(queue->stream->pairs, queue->entries[first + i] ^ side);
        from[i] = queue->rows->records + row;
        if (of == POLYGONS) {
            body->corners[i] = queue->rows->corners[row];
        }
    }
    load_records(from, of, body);
}

KERNEL mask is_swapped(const class_queue *queue, size_t first) {
    return but_not(all_lanes(), no_common_bits(load(queue->entries + first), splat_integer(1)));
}

/* Memory is idle during the arithmetic, and would be swamped after it. So each vector fetches its
 * share of what the next stream will write and, among many rows, of what it will read. */
KERNEL void look_ahead(const placed_rows *rows, pair_stream *restrict stream) {
    enum {
        LINES = (LANES * sizeof(volley_manifold) + CACHE_LINE - 1) / CACHE_LINE,
        PAIRS = LANES + LANES / 4
    };
    if (stream->manifolds != NULL) {
        UNROLLED for (size_t i = 0; i < LINES; i++) {
            // NOLINTNEXTLINE(performance-no-int-to-ptr): a pointer may not go past its array
            PREFETCH_TO_WRITE((const void *)(stream->unwritten + i * CACHE_LINE));
        }
        stream->unwritten += LANES * sizeof(volley_manifold);
    }
    if (stream->upcoming_count >= PAIRS) {
        UNROLLED for (size_t i = 0; i < PAIRS; i++) {
            const size_t row = stream->upcoming[i].b;
            PREFETCH(&rows->records[row].position);
            PREFETCH(&rows->records[row].extras);
            PREFETCH(stream->by_bounds ? (const void *)&rows->bounds[row] : &rows->row_keys[row]);
        }
        stream->upcoming += PAIRS;
        stream->upcoming_count -= PAIRS;
    }
}

/* Returns whether any is undecided. */
KERNEL bool write_verdicts(const class_queue *queue, size_t first, distance_verdict found) {
    uint32_t verdicts[LANES], *to[LANES];
    store(verdicts,
          choose(found.unsure, splat_integer(UNDECIDED), only_if(found.hits, splat_integer(HIT))));
    UNROLLED for (size_t i = 0; i < LANES; i++) {
        to[i] = queue->stream->verdicts + queue->entries[first + i] / 2;
    }
    UNROLLED for (size_t i = 0; i < LANES; i++) { *to[i] = verdicts[i]; }
    look_ahead(queue->rows, queue->stream);
    return any(found.unsure);
}

KERNEL void write_answers(const class_queue *queue, size_t first, answer *found) {
    void *to[LANES];
    UNROLLED for (size_t i = 0; i < LANES; i++) {
        to[i] = queue->stream->manifolds + queue->entries[first + i] / 2;
    }
    found->present = all_lanes();
    scatter_manifolds(found, to);
}

/* ---- With a circle ---- */

/* Returns what the overlap test would say, and sets the normal and the distance. */
KERNEL distance_verdict separate_from_circle(const placed *circle, const placed *other, family of,
                                             mask swapped, answer *restrict found) {
    const lanes radii = add(circle->radius, other->radius);
    const lanes reach = add(radii, add(circle->margin, other->margin));
    if (of == POLYGONS) {
        face_contact contact;
        OWN(face_circle)(circle, other, &contact);
        find_nearest(&contact.faces, times(contact.scale, CORNER_BLUR));
        found->normal =
            vec2_negate_if(differ(contact.faces.of_b, swapped), outward_normal(&contact.faces));
        found->value = subtract(contact.faces.distance, radii);
        return judge_distance(contact.faces.distance, reach, contact.scale, DISTANCE_DOUBT);
    }
    const core_box core = box_of(other);
    const vec2 delta = vec2_negate_if(swapped, middle_to_middle(circle, other));
    separation apart = separate_point_and_box(delta, &core);
    part_shared_centres(delta, &core, &apart);
    found->normal = apart.normal;
    found->value = subtract(apart.distance, radii);
    return judge_distance(apart.distance, reach, scale_of(circle, other, delta), DISTANCE_DOUBT);
}

/* What a manifold with a circle is made of. */
typedef struct circle_answer {
    vec2 normal;
    contact_point point;
    distance_verdict verdict;
} circle_answer;

KERNEL void separate_circle_queue(const class_queue *queue, family of,
                                  circle_answer *restrict out) {
    for (size_t first = 0; first < queue->count; first += LANES, out++) {
        placed circle, other;
        load_side(queue, first, 0, CIRCLES, &circle);
        load_side(queue, first, 1, of, &other);
        answer found;
        if (of == CIRCLES) {
            const lanes margins = add(circle.margin, other.margin);
            separate_circles(&circle, &other, margins, ASK_MANIFOLD, &found);
            out->verdict = (distance_verdict){less_equal(found.value, margins), no_lanes()};
            out->point = found.first;
        } else {
            const mask swapped = is_swapped(queue, first);
            out->verdict = separate_from_circle(&circle, &other, of, swapped, &found);
            out->point =
                circle_contact(&circle, vec2_negate_if(swapped, found.normal), found.value);
        }
        out->normal = found.normal;
    }
}

static OUT_OF_LINE bool answer_circles(const class_queue *restrict queue) {
    circle_answer answers[STAGED_VECTORS];
    if (queue->families[1] == CIRCLES) {
        separate_circle_queue(queue, CIRCLES, answers);
    } else if (queue->families[1] == POLYGONS) {
        separate_circle_queue(queue, POLYGONS, answers);
    } else {
        separate_circle_queue(queue, BOXES, answers);
    }
    bool undecided = false;
    for (size_t first = 0; first < queue->count; first += LANES) {
        const circle_answer *const own = &answers[first / LANES];
        undecided |= write_verdicts(queue, first, own->verdict);
        if (queue->stream->manifolds != NULL) {
            answer found;
            clear_answer(&found);
            found.normal = own->normal;
            found.first = own->point;
            write_answers(queue, first, &found);
        }
    }
    return undecided;
}

/* ---- Two faces ---- */

KERNEL void note_capsules(const placed *a, const placed *b, face_contact *restrict contact) {
    contact->capsules[0] = is_of_family(a->key, CAPSULES);
    contact->capsules[1] = is_of_family(b->key, CAPSULES);
}

static OUT_OF_LINE void face_box_records(const class_queue *restrict queue,
                                         face_contact *restrict contacts) {
    placed a[STAGED_VECTORS], b[STAGED_VECTORS];
    vec2 deltas[STAGED_VECTORS];
    const size_t vectors = divide_up(queue->count, LANES);
    UNROLLED_BY_1 for (size_t i = 0; i < vectors; i++) {
        load_side(queue, i * LANES, 0, BOXES, &a[i]);
        load_side(queue, i * LANES, 1, BOXES, &b[i]);
        note_capsules(&a[i], &b[i], &contacts[i]);
        deltas[i] = middle_to_middle(&a[i], &b[i]);
    }
    UNROLLED_BY_1 for (size_t i = 0; i < vectors; i++) {
        face_boxes(&a[i], &b[i], deltas[i], &contacts[i]);
    }
}

static OUT_OF_LINE void face_polygon_records(const class_queue *restrict queue,
                                             face_contact *restrict contacts) {
    placed a[STAGED_VECTORS], b[STAGED_VECTORS];
    chosen_faces chosen[STAGED_VECTORS];
    const size_t vectors = divide_up(queue->count, LANES);
    for (size_t i = 0; i < vectors; i++) {
        load_side(queue, i * LANES, 0, POLYGONS, &a[i]);
        load_side(queue, i * LANES, 1, POLYGONS, &b[i]);
        note_capsules(&a[i], &b[i], &contacts[i]);
    }
    for (size_t i = 0; i < vectors; i++) {
        OWN(choose_faces)(&a[i], queue->families[0], &b[i], &chosen[i]);
    }
    for (size_t i = 0; i < vectors; i++) {
        OWN(face_polygon)(&a[i], queue->families[0], &b[i], &chosen[i], &contacts[i]);
    }
}

static OUT_OF_LINE bool judge_faces(const class_queue *restrict queue,
                                    face_contact *restrict contact) {
    const float blur = queue->families[1] == POLYGONS ? CORNER_BLUR : BOX_BLUR;
    bool undecided = false;
    for (size_t first = 0; first < queue->count; first += LANES, contact++) {
        find_nearest(&contact->faces, times(contact->scale, blur));
        const lanes reach = add(add(contact->radii[0], contact->radii[1]), contact->margins);
        undecided |= write_verdicts(
            queue, first,
            judge_distance(contact->faces.distance, reach, contact->scale, DISTANCE_DOUBT));
    }
    return undecided;
}

/* The lanes whose b has the lower handle. */
KERNEL mask is_reversed(const class_queue *queue, size_t first) {
    const uint64_t *const handles = queue->rows->handles;
    if (handles == NULL || queue->families[0] != queue->families[1]) {
        return no_lanes();
    }
    uint32_t bits = 0;
    UNROLLED for (size_t i = 0; i < LANES; i++) {
        const volley_pair pair = queue->stream->pairs[queue->entries[first + i] / 2];
        bits |= (uint32_t)(handles[pair.b] < handles[pair.a]) << i;
    }
    return lanes_with_bits(bits);
}

KERNEL void write_face_points(const class_queue *queue, const face_contact *restrict contact,
                              bool has_polygon) {
    for (size_t first = 0; first < queue->count; first += LANES, contact++) {
        const face_pair *const faces = &contact->faces;
        answer found;
        found.reversed = is_reversed(queue, first);
        found.value = subtract(faces->distance, add(contact->radii[0], contact->radii[1]));
        found.normal =
            vec2_negate_if(differ(faces->of_b, is_swapped(queue, first)), outward_normal(faces));
        const mask alike =
            has_polygon ? lanes_if(queue->families[0] == POLYGONS)
                        : either(contact->capsules[0], but_not(all_lanes(), contact->capsules[1]));
        find_points(contact, alike, has_polygon, &found);
        write_answers(queue, first, &found);
    }
}

static OUT_OF_LINE void write_faces(const class_queue *restrict queue,
                                    const face_contact *restrict contact) {
    if (queue->families[1] == POLYGONS) {
        write_face_points(queue, contact, true);
    } else {
        write_face_points(queue, contact, false);
    }
}

static OUT_OF_LINE bool answer_two_faces(const class_queue *restrict queue) {
    face_contact contacts[STAGED_VECTORS];
    (queue->families[1] == POLYGONS ? face_polygon_records : face_box_records)(queue, contacts);
    const bool undecided = judge_faces(queue, contacts);
    if (queue->stream->manifolds != NULL) {
        write_faces(queue, contacts);
    }
    return undecided;
}

/* ---- Sorting ---- */

/* Spare lanes repeat the last pair, from a place of their own. */
static bool answer_queue(class_queue queue, uint32_t *entries) {
    const uint32_t last = entries[queue.count - 1];
    queue.stream->pairs[STREAMED_PAIRS] = queue.stream->pairs[last / 2];
    store(entries + queue.count, splat_integer(2 * STREAMED_PAIRS + last % 2));
    bool undecided = false;
    for (size_t first = 0, count = queue.count; first < count; first += STAGED_PAIRS) {
        queue.entries = entries + first;
        queue.count = smaller(count - first, STAGED_PAIRS);
        undecided |=
            queue.families[0] == CIRCLES ? answer_circles(&queue) : answer_two_faces(&queue);
    }
    return undecided;
}

static const family families_of_class[][2] = {{CIRCLES, CIRCLES},  {CIRCLES, BOXES},
                                              {CIRCLES, POLYGONS}, {BOXES, BOXES},
                                              {BOXES, POLYGONS},   {POLYGONS, POLYGONS}};

/* The counts of all classes share a word, in which each has its bits. A queue starts a multiple of
 * that shift into the array. The last bits, and a short queue, take the pairs that have no class.
 */
enum {
    RECORDED_CLASSES = 6,
    COUNT_BITS = 10,
    QUEUE_PITCH = 52,
    QUEUED_ENTRIES = RECORDED_CLASSES * COUNT_BITS * QUEUE_PITCH + GROUP_ROWS
};
_Static_assert(STREAMED_PAIRS < 1 << COUNT_BITS &&
                   STREAMED_PAIRS + LANES <= COUNT_BITS * QUEUE_PITCH,
               "a queue holds a stream");

/* Twice the shift of two keys' class, plus 1 if the second has the earlier family. */
#define CLASS(number) (2 * COUNT_BITS * (number))
#define NO_CLASS CLASS(RECORDED_CLASSES)
static const uint8_t class_of_keys[RECORDED_KEYS][8] = {
    [UNRECORDED] = {NO_CLASS, NO_CLASS, NO_CLASS, NO_CLASS, NO_CLASS},
    [CIRCLES] = {NO_CLASS, CLASS(0), CLASS(1), CLASS(1), CLASS(2)},
    [BOXES] = {NO_CLASS, CLASS(1) + 1, CLASS(3), CLASS(3), CLASS(4)},
    [CAPSULES] = {NO_CLASS, CLASS(1) + 1, CLASS(3) + 1, CLASS(3), CLASS(4)},
    [POLYGONS] = {NO_CLASS, CLASS(2) + 1, CLASS(4) + 1, CLASS(4) + 1, CLASS(5)}};

KERNEL lanes entries_from(uint32_t first, uint32_t swapped) {
    return add_integers(add_integers(places_from(0), places_from(0)),
                        splat_integer(2 * first + swapped));
}

/* Returns the counts. Where one class fills a scene, its pairs go eight at a time. */
static OUT_OF_LINE uint64_t fill_queues(const uint32_t *keys, const pair_stream *stream,
                                        uint32_t *restrict queues) {
    const volley_pair *const pairs = stream->pairs;
    const size_t count = stream->count;
    uint8_t classes[STREAMED_PAIRS + LOADED_TOGETHER];
    UNROLLED_BY_4 for (size_t i = 0; i < count; i++) {
        classes[i] = class_of_keys[keys[pairs[i].a]][keys[pairs[i].b]];
    }
    memset(classes + count, NO_CLASS, LOADED_TOGETHER);
    uint64_t counts = 0;
    for (uint32_t first = 0; first < count; first += LOADED_TOGETHER) {
        uint64_t eight;
        memcpy(&eight, classes + first, sizeof eight);
        if (eight == (eight << 8 | eight >> 56) && classes[first] != NO_CLASS) {
            const size_t shift = classes[first] / 2U;
            uint32_t *const queue =
                queues + shift * QUEUE_PITCH + (counts >> shift) % (1 << COUNT_BITS);
            UNROLLED for (uint32_t i = 0; i < LOADED_TOGETHER; i += LANES) {
                store(queue + i, entries_from(first + i, classes[first] % 2U));
            }
            counts += (uint64_t)LOADED_TOGETHER << shift;
            continue;
        }
        uint32_t loaded[LOADED_TOGETHER];
        UNROLLED for (size_t i = 0; i < LOADED_TOGETHER; i++) { loaded[i] = classes[first + i]; }
        UNROLLED for (uint32_t i = 0; i < LOADED_TOGETHER; i++) {
            const size_t shift = loaded[i] / 2;
            queues[shift * QUEUE_PITCH + (counts >> shift) % (1 << COUNT_BITS)] =
                2 * (first + i) + loaded[i] % 2;
            counts += UINT64_C(1) << shift;
        }
    }
    return counts;
}

bool OWN(answer_records)(const placed_rows *rows, pair_stream *stream) {
    uint32_t queues[QUEUED_ENTRIES];
    if (stream->count == 0) {
        return false;
    }
    const family only = (family)lowest_bit(rows->keys);
    if (rows->keys == 1U << only && is_recorded(only)) {
        for (uint32_t i = 0; i < stream->count; i += LANES) {
            store(queues + i, entries_from(i, 0));
        }
        return answer_queue((class_queue){rows, stream, {only, only}, NULL, stream->count}, queues);
    }
    const uint64_t counts = fill_queues(rows->row_keys, stream, queues);
    for (size_t i = 0; i < stream->count; i += LANES) {
        store(stream->verdicts + i, splat_integer(UNDECIDED));
    }
    bool undecided = false;
    size_t answered = 0;
    for (size_t i = 0; i < RECORDED_CLASSES; i++) {
        const class_queue queue = {rows,
                                   stream,
                                   {families_of_class[i][0], families_of_class[i][1]},
                                   NULL,
                                   (counts >> i * COUNT_BITS) % (1 << COUNT_BITS)};
        undecided |= queue.count > 0 && answer_queue(queue, queues + i * COUNT_BITS * QUEUE_PITCH);
        answered += queue.count;
    }
    return undecided || answered < stream->count;
}
