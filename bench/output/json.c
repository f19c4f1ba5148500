/* Prints the figures as one JSON document. */
#include "output.h"

#include "baselines/peers.h"
#include "engine/figures.h"

/* The length of the well-formed UTF-8 character at text, or 0. */
static size_t character_length(const unsigned char *text) {
    static const uint32_t least[] = {0, 0, 0x80, 0x800, 0x10000};
    if (text[0] < 0xc0 || text[0] > 0xf4) {
        return text[0] < 0x80;
    }
    const size_t length = 2U + (text[0] >= 0xe0) + (text[0] >= 0xf0);
    uint32_t code = text[0] & (0x7fU >> length);
    for (size_t i = 1; i < length; i++) {
        if ((text[i] & 0xc0) != 0x80) {
            return 0;
        }
        code = code << 6 | (text[i] & 0x3fU);
    }
    const bool surrogate = code >= 0xd800 && code <= 0xdfff;
    return code >= least[length] && code <= 0x10ffff && !surrogate ? length : 0;
}

/* A file's name may hold any bytes, and JSON only Unicode. */
static void print_text(FILE *stream, const char *before, const char *key, const char *text) {
    fprintf(stream, "%s\"%s\": \"", before, key);
    for (const unsigned char *next = (const unsigned char *)text; *next != '\0';) {
        const size_t length = character_length(next);
        if (length == 0 || *next < 0x20 || *next == '"' || *next == '\\') {
            fprintf(stream, "\\u%04x", length == 0 ? 0xfffdU : *next);
            next++;
        } else {
            fwrite(next, 1, length, stream);
            next += length;
        }
    }
    fputc('"', stream);
}

static void print_opening(FILE *stream, const machine *host) {
    print_text(stream, "{", "version", volley_version());
    print_text(stream, ", ", "cpu", host->cpu);
    print_text(stream, ", ", "compiler", host->compiler);
    fputs(",\n \"peers\": {", stream);
    for (size_t i = 0; peer_at(i).name != NULL; i++) {
        print_text(stream, i > 0 ? ", " : "", peer_at(i).name, peer_at(i).title);
    }
    fputs("},\n \"scenes\": [", stream);
}

static void print_scene(FILE *stream, size_t number, const char *name, const char *summary,
                        trial *done) {
    print_text(stream, number > 0 ? ",\n {" : "\n {", "name", name);
    print_text(stream, ", ", "summary", summary);
    if (done->finding != NULL) {
        print_text(stream, ",\n  ", "finding", done->finding);
    }
    fputs(",\n  \"workloads\": [", stream);
    for (size_t i = 0; i < done->workload_count && done->workloads[i]->input != NULL; i++) {
        const workload *work = done->workloads[i];
        print_text(stream, i > 0 ? ",\n   {" : "\n   {", "name", work->name);
        fprintf(stream, ", \"rows\": %zu, \"hits\": %.12g}", work->rows, work->found);
    }
    fputs("],\n  \"figures\": [", stream);
    for (const figure *item = done->figures; item != NULL; item = item->next) {
        print_text(stream, item != done->figures ? ",\n   {" : "\n   {", "measure", item->measure);
        print_text(stream, ", ", "label", label_of(&done->memory, item->measure));
        print_text(stream, ", ", "workload", item->workload);
        print_text(stream, ", ", "contender", item->contender);
        fprintf(stream, ", \"median\": %.5g, \"low\": %.5g, \"high\": %.5g, \"frames\": %zu}",
                item->median, item->low, item->high, item->frames);
    }
    fputs("]}", stream);
}

static void print_closing(FILE *stream) { fputs("\n]}\n", stream); }

const output_format json_format = {print_opening, print_scene, print_closing};
