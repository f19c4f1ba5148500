/* Prints a table for each measure: workloads down, contenders across. */
#include "output.h"

#include "baselines/peers.h"
#include "engine/figures.h"

#include <string.h>

enum { CELL_WIDTH = 16, MAX_COLUMNS = 2 * MAX_CONTENDERS };

static bool same(const char *a, const char *b) { return strcmp(a, b) == 0; }

/* NULL stands for any workload or contender. */
static const figure *find(const trial *done, const char *measure, const char *work,
                          const char *runner) {
    const figure *item = done->figures;
    while (item != NULL &&
           !(same(item->measure, measure) && (work == NULL || same(item->workload, work)) &&
             (runner == NULL || same(item->contender, runner)))) {
        item = item->next;
    }
    return item;
}

static void print_cell(FILE *stream, const figure *cell, int width) {
    if (cell == NULL) {
        fprintf(stream, "%*s", width, "-      ");
        return;
    }
    const int decimals = decimals_for(cell->median);
    char spread[16] = "once";
    if (cell->frames > 1) {
        snprintf(spread, sizeof spread, "~%.0f%%", 50 * (cell->high - cell->low) / cell->median);
    }
    fprintf(stream, "%*.*f%s%5s", width - 6, decimals, cell->median, cell->is_ratio ? "x" : " ",
            spread);
}

static void print_measure(FILE *stream, trial *done, const char *measure, int width) {
    const char *columns[MAX_COLUMNS];
    int widths[MAX_COLUMNS];
    size_t column_count = 0;
    fprintf(stream, "\n%-*s", width + 2, label_of(&done->memory, measure));
    for (const figure *item = done->figures; item != NULL; item = item->next) {
        if (item == find(done, measure, NULL, item->contender) && column_count < MAX_COLUMNS) {
            const char *title = title_of(&done->memory, item->contender);
            const int needed = (int)strlen(title) + 2;
            columns[column_count] = item->contender;
            widths[column_count] = needed > CELL_WIDTH ? needed : CELL_WIDTH;
            fprintf(stream, "%*s", widths[column_count++], title);
        }
    }
    for (const figure *item = done->figures; item != NULL; item = item->next) {
        if (item == find(done, measure, item->workload, NULL)) {
            fprintf(stream, "\n  %-*s", width, item->workload);
            for (size_t i = 0; i < column_count; i++) {
                print_cell(stream, find(done, measure, item->workload, columns[i]), widths[i]);
            }
        }
    }
    fputc('\n', stream);
}

static int widest_label(trial *done) {
    size_t width = 0;
    for (const figure *item = done->figures; item != NULL; item = item->next) {
        width = strlen(item->workload) > width ? strlen(item->workload) : width;
        const size_t label = strlen(label_of(&done->memory, item->measure));
        width = label > width + 2 ? label - 2 : width;
    }
    return (int)width;
}

static void print_sizes(FILE *stream, trial *done, int width) {
    fprintf(stream, "\n%-*s%*s%*s\n", width + 2, "work", CELL_WIDTH, "rows", CELL_WIDTH,
            done->workloads[0]->queries > 0 ? "hits per query" : "hits per frame");
    for (size_t i = 0; i < done->workload_count; i++) {
        const workload *work = done->workloads[i];
        if (work->input != NULL) {
            const char *hits = work->found < 10
                                   ? arena_text(&done->memory, "%.2g", work->found)
                                   : arena_number(&done->memory, (size_t)(work->found + 0.5));
            fprintf(stream, "  %-*s%*s%*s\n", width, work->name, CELL_WIDTH,
                    arena_number(&done->memory, work->rows), CELL_WIDTH, hits);
        }
    }
}

static void print_scene(FILE *stream, size_t number, const char *name, const char *summary,
                        trial *done) {
    const int width = widest_label(done);
    fprintf(stream, "%s== %s: %s ==\n", number > 0 ? "\n\n" : "\n", name, summary);
    if (done->finding != NULL) {
        fprintf(stream, "\n%s\n", done->finding);
    }
    print_sizes(stream, done, width);
    for (const figure *item = done->figures; item != NULL; item = item->next) {
        if (item == find(done, item->measure, NULL, NULL)) {
            print_measure(stream, done, item->measure, width);
        }
    }
    note_headline(name, done);
}

static void print_heading(FILE *stream, const machine *host) {
    fprintf(stream, "volley %s, %s, %s\n", volley_version(), host->cpu, host->compiler);
}

static void print_legend(FILE *stream) {
    fputs("\nFigures are medians over the frames; ~ is half the range between the quartiles."
          "\nEvery frame's answers were compared between the contenders, and agree.\n",
          stream);
    print_headlines(stream);
}

const output_format table_format = {print_heading, print_scene, print_legend};
