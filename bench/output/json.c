/* Gathers the figures in one JSON document, and prints it at the end. */
#include "output.h"

#include "baselines/peers.h"
#include "engine/fail.h"
#include "engine/figures.h"

#include <glib.h>
#include <jansson.h>

static json_t *document;

static void require_memory(bool done) {
    if (!done) {
        fail(EXIT_TROUBLE, "out of memory");
    }
}

/* A file's name may hold any bytes, and JSON only Unicode. */
static json_t *text_of(const char *bytes) {
    char *valid = g_utf8_make_valid(bytes, -1);
    json_t *text = json_string(valid);
    g_free(valid);
    return text;
}

static void append(json_t *object, const char *list, json_t *item) {
    require_memory(json_array_append_new(json_object_get(object, list), item) == 0);
}

static void begin_document(FILE *stream, const machine *host) {
    (void)stream;
    json_t *peers = json_object();
    for (size_t i = 0; peer_at(i).name != NULL; i++) {
        require_memory(json_object_set_new(peers, peer_at(i).name, text_of(peer_at(i).title)) == 0);
    }
    document = json_pack("{s:s, s:o, s:s, s:o, s:[]}", "version", volley_version(), "cpu",
                         text_of(host->cpu), "compiler", host->compiler, "peers", peers, "scenes");
    require_memory(document != NULL);
}

/* JSON has no infinity, so a ratio to a time of 0 is null. */
static json_t *figure_of(const figure *item, arena *memory) {
    return json_pack("{s:s, s:s, s:s, s:s, s:o?, s:o?, s:o?, s:I}", "measure", item->measure,
                     "label", label_of(memory, item->measure), "workload", item->workload,
                     "contender", item->contender, "median", json_real(item->median), "low",
                     json_real(item->low), "high", json_real(item->high), "frames",
                     (json_int_t)item->frames);
}

static void add_scene(FILE *stream, size_t number, const char *name, const char *summary,
                      trial *done) {
    (void)stream;
    (void)number;
    json_t *scene = json_pack("{s:o, s:s, s:s*, s:[], s:[]}", "name", text_of(name), "summary",
                              summary, "finding", done->finding, "workloads", "figures");
    append(document, "scenes", scene);
    for (size_t i = 0; i < done->workload_count && done->workloads[i]->input != NULL; i++) {
        const workload *work = done->workloads[i];
        append(scene, "workloads",
               json_pack("{s:s, s:I, s:f}", "name", work->name, "rows", (json_int_t)work->rows,
                         "hits", work->found));
    }
    for (const figure *item = done->figures; item != NULL; item = item->next) {
        append(scene, "figures", figure_of(item, &done->memory));
    }
}

static void print_document(FILE *stream) {
    const int status = json_dumpf(document, stream, JSON_INDENT(1) | JSON_REAL_PRECISION(9));
    /* main reports a stream that cannot be written. */
    require_memory(status == 0 || ferror(stream));
    fputc('\n', stream);
    json_decref(document);
}

const output_format json_format = {begin_document, add_scene, print_document};
