/* The contact loops for pairs of figures, whose answers come sorted by class. */
#include "contacts/loops.h"
#include "contacts/loops/reported.h"
#include "geometry/figure.h"

KERNEL void scatter_answers(void *out, const void *own, size_t size, const answered_pairs *which) {
    for (size_t i = 0; i < which->count; i++) {
        memcpy((char *)out + answered_pair(which, i) * size, (const char *)own + i * size, size);
    }
}

static void take_separations(const answers *found, const answered_pairs *which, void *out) {
    volley_separation own[LANES + 1];
    write_separations(own, LANES + 1, found->all.present, found->all.value, found->all.normal);
    scatter_answers(out, own, sizeof *own, which);
}

static void take_manifolds(const answers *found, const answered_pairs *which, void *out) {
    volley_manifold own[LANES];
    const bool in_place = which->numbers == NULL && which->count == LANES;
    write_manifolds(in_place ? (volley_manifold *)out + which->first : own, LANES,
                    found->all.present, found->all.normal, &found->points);
    if (!in_place) {
        scatter_answers(out, own, sizeof *own, which);
    }
}

void OWN(figure_separations)(const pairing *pairs, void *out) {
    OWN(answer_figures)(pairs, (inquiry){ASK_SEPARATION, 0, 0}, take_separations, out);
}

void OWN(figure_manifolds)(const pairing *pairs, void *out) {
    OWN(answer_figures)(pairs, (inquiry){ASK_MANIFOLD, 0, 0}, take_manifolds, out);
}

typedef struct search_outputs {
    float *keys;
    volley_impact *found;
    unsigned options;
} search_outputs;

static void take_findings(const answers *found, const answered_pairs *which, void *out) {
    const search_outputs *const to = out;
    const findings all = as_options_leave(found->all, to->options);
    if (!any(all.present)) {
        return;
    }
    float keys[LANES];
    store(keys, choose(all.present, all.key, splat(INFINITY)));
    scatter_answers(to->keys, keys, sizeof *keys, which);
    if (to->found != NULL) {
        volley_impact own[LANES];
        write_findings(&all, which->count, own);
        scatter_answers(to->found, own, sizeof *own, which);
    }
}

static void search_figures(const pairing *pairs, question what, float *keys, volley_impact *found) {
    for (size_t number = 0; number < pairs->count; number += LANES) {
        store(keys + number, splat(INFINITY));
    }
    for (size_t number = 0; found != NULL && number < pairs->count; number++) {
        found[number] = (volley_impact){VOLLEY_NO_ROW, INFINITY, 0, 0, 0, 0};
    }
    search_outputs out = {keys, found, pairs->options};
    OWN(answer_figures)(pairs, (inquiry){what, pairs->traits, pairs->options}, take_findings, &out);
}

void OWN(figure_impacts)(const pairing *pairs, float *keys, volley_impact *found) {
    search_figures(pairs, found != NULL ? ASK_IMPACT : ASK_TIME, keys, found);
}

void OWN(figure_neighbors)(const pairing *pairs, float *keys, volley_impact *found) {
    search_figures(pairs, found != NULL ? ASK_NEIGHBOR : ASK_SEPARATION, keys, found);
}
