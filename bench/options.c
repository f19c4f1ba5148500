/* Reads and checks the command line. */
#include "options.h"

#include "engine/fail.h"
#include "volley.h"

#include <getopt.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { MAX_COUNT = 10000000, MAX_FRAMES = 100000, MAX_THREADS = 256 };

static size_t parse_whole(const char *flag, const char *text, size_t most) {
    char *end = NULL;
    const unsigned long long value = strtoull(text, &end, 10);
    if (text[0] < '0' || text[0] > '9' || *end != '\0' || value < 1 || value > most) {
        fail(EXIT_USAGE, "%s takes a whole number from 1 to %zu, not '%s'", flag, most, text);
    }
    return (size_t)value;
}

static float parse_radius(const char *text) {
    char *end = NULL;
    const float value = strtof(text, &end);
    if (end == text || *end != '\0' || !(value >= 0 && value <= 0x1p30F)) {
        fail(EXIT_USAGE, "--radius takes a number from 0 to 2^30, such as 0.5, not '%s'", text);
    }
    return value;
}

static char parse_decimal(const char *text) {
    if (strcmp(text, "point") != 0 && strcmp(text, "comma") != 0) {
        fail(EXIT_USAGE, "--decimal takes point or comma, not '%s'", text);
    }
    return text[0] == 'p' ? '.' : ',';
}

static const char *backend_list(void) {
    static char list[128];
    size_t used = 0;
    for (size_t i = 0; volley_backend_name(i) != NULL && used < sizeof list; i++) {
        used += (size_t)snprintf(list + used, sizeof list - used, "%s%s", i > 0 ? "," : "",
                                 volley_backend_name(i));
    }
    return list;
}

static const char *find_backend(const char *text, size_t length) {
    for (size_t i = 0; volley_backend_name(i) != NULL; i++) {
        const char *name = volley_backend_name(i);
        if (strlen(name) == length && strncmp(name, text, length) == 0) {
            return name;
        }
    }
    fail(EXIT_USAGE, "no backend '%.*s' on this CPU, which runs %s", (int)length, text,
         backend_list());
}

static void parse_backends(options *chosen, const char *text) {
    chosen->backend_count = 0;
    for (bool more = true; more && chosen->backend_count < MAX_BACKENDS;) {
        const size_t length = strcspn(text, ",");
        const char *name = find_backend(text, length);
        for (size_t i = 0; i < chosen->backend_count; i++) {
            if (strcmp(chosen->backends[i], name) == 0) {
                fail(EXIT_USAGE, "--backend names %s twice", name);
            }
        }
        chosen->backends[chosen->backend_count++] = name;
        more = text[length] == ',';
        text += length + 1;
    }
}

static void ignore_column(options *chosen, const char *name) {
    if (chosen->ignored_count == MAX_IGNORED) {
        fail(EXIT_USAGE, "--ignore-column may be given at most %d times", MAX_IGNORED);
    }
    chosen->ignored[chosen->ignored_count++] = name;
}

options parse_options(int count, char **arguments) {
    static const struct option flags[] = {{"backend", required_argument, NULL, 'b'},
                                          {"scene", required_argument, NULL, 's'},
                                          {"count", required_argument, NULL, 'c'},
                                          {"frames", required_argument, NULL, 'f'},
                                          {"threads", required_argument, NULL, 't'},
                                          {"radius", required_argument, NULL, 'r'},
                                          {"decimal", required_argument, NULL, 'd'},
                                          {"ignore-column", required_argument, NULL, 'i'},
                                          {"svg", required_argument, NULL, 'v'},
                                          {"no-baselines", no_argument, NULL, 'n'},
                                          {"json", no_argument, NULL, 'j'},
                                          {"pairs", no_argument, NULL, 'p'},
                                          {"nearest", no_argument, NULL, 'e'},
                                          {"relative-outlines", no_argument, NULL, 'o'},
                                          {"keep-origin", no_argument, NULL, 'k'},
                                          {"help", no_argument, NULL, 'h'},
                                          {NULL, 0, NULL, 0}};
    options chosen = {.scene = "scan", .radius = -1, .baselines = true};
    parse_backends(&chosen, backend_list());
    for (;;) {
        const char *word = arguments[optind];
        switch (getopt_long(count, arguments, "+:h", flags, NULL)) {
        case 'b':
            parse_backends(&chosen, optarg);
            break;
        case 's':
            chosen.scene = optarg;
            break;
        case 'c':
            chosen.count = parse_whole("--count", optarg, MAX_COUNT);
            break;
        case 'f':
            chosen.frames = parse_whole("--frames", optarg, MAX_FRAMES);
            break;
        case 't':
            chosen.threads = parse_whole("--threads", optarg, MAX_THREADS);
            break;
        case 'r':
            chosen.radius = parse_radius(optarg);
            break;
        case 'd':
            chosen.decimal = parse_decimal(optarg);
            break;
        case 'i':
            ignore_column(&chosen, optarg);
            break;
        case 'o':
            chosen.relative_outlines = true;
            break;
        case 'k':
            chosen.keep_origin = true;
            break;
        case 'v':
            chosen.svg = optarg;
            break;
        case 'n':
            chosen.baselines = false;
            break;
        case 'j':
            chosen.json = true;
            break;
        case 'p':
            chosen.pairs = true;
            break;
        case 'e':
            chosen.nearest = true;
            break;
        case 'h':
            chosen.help = true;
            break;
        case ':':
            fail(EXIT_USAGE, "%s needs a value", word);
        case -1:
            if (optind < count) {
                fail(EXIT_USAGE, "unexpected '%s': name a scene or a file with --scene",
                     arguments[optind]);
            }
            return chosen;
        default:
            fail(EXIT_USAGE, "unknown flag '%s': --help lists the flags", word);
        }
    }
}

void print_flags(void) {
    printf("Usage: volley-bench [FLAGS]\n"
           "Times volley beside other ways to do the same work, and checks that all agree.\n\n"
           "  --scene NAME     a scene or a group from the list below, or all (default: scan)\n"
           "  --scene FILE.csv the overlapping pairs among your own colliders\n"
           "  --backend LIST   one backend or several (default: %s)\n"
           "  --count N        rows, in place of the scene's own sizes\n"
           "  --frames N       timed frames (default: %d)\n"
           "  --threads N      also find pairs on N threads\n"
           "  --no-baselines   run volley alone\n"
           "  --json           print JSON in place of the tables\n"
           "  --help           print this\n\n"
           "With a file:\n"
           "  --radius R       the radius, if the file has no column for it\n"
           "  --decimal MARK   point or comma, if the file leaves its decimal mark in doubt\n"
           "  --ignore-column NAME\n"
           "                   read the file without that column; may be repeated\n"
           "  --relative-outlines\n"
           "                   add x and y to an outline even if it already lies there\n"
           "  --keep-origin    round far coordinates to floats where they are\n"
           "  --pairs          print the pairs as line numbers, and the tables on standard error\n"
           "  --nearest        time the nearest among its circles' centres, in place of its pairs\n"
           "  --svg FILE       draw the colliders, with those that overlap marked\n",
           backend_list(), DEFAULT_FRAMES);
}
