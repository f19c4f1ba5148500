/* The checks without Criterion, for emulators, wasm and ThreadSanitizer. */
#include "checks.h"
#include "generators.h"
#include "golden.h"
#include "golden_scene.h"

#include <inttypes.h>
#include <string.h>

enum { PASSED, FAILED, MISUSED };

typedef struct check {
    const char *name, *input;
    property *holds;
    generator *generate;
    double cases;
    bool (*example)(void);
    bool slow;
} check;

#define RUN(property, generator, cases)                                                            \
    {#property, #generator, property, generator, cases, NULL, 0},
#define QUICK(example) {#example, "", NULL, NULL, 0, example, false},
#define SLOW(example) {#example, "", NULL, NULL, 0, example, true},
static const check checks[] = {EACH_RUN(RUN) EACH_QUICK_EXAMPLE(QUICK) EACH_SLOW_EXAMPLE(SLOW)};

static const char usage[] =
    "usage: volley-conformance [--only NAME] [--golden | --record | --list | CHECK]\n"
    "\n"
    "With no mode, runs a fiftieth of each property's cases, and the quick examples.\n"
    "  --only NAME  fail unless NAME is the default backend, and check no other\n"
    "  --golden     only compare the golden hash with the recorded one\n"
    "  --record     check the golden scene against the oracle, then print its hashes\n"
    "  --list       name the checks\n"
    "  CHECK        run that check at full size\n"
    "VOLLEY_SEED replays a failure, and VOLLEY_CASES multiplies the number of cases.\n";

static bool run(const check *chosen, double fraction) {
    const bool passed =
        chosen->example != NULL
            ? run_example(chosen->name, chosen->example)
            : run_property(chosen->name, chosen->holds, chosen->generate, chosen->cases * fraction);
    printf("%s %s %s\n", passed ? "ok  " : "FAIL", chosen->name, chosen->input);
    (void)fflush(stdout);
    return passed;
}

/* name NULL means all that are quick. */
static int run_checks(const char *name) {
    size_t ran = 0;
    size_t failed = 0;
    for (const check *next = checks; next < checks + COUNT_OF(checks); next++) {
        if (name != NULL ? strcmp(name, next->name) == 0 : !next->slow) {
            failed += !run(next, name != NULL ? 1 : 0.02);
            ran++;
        }
    }
    if (ran == 0) {
        (void)fprintf(stderr, "no check or option is named '%s'\n%s", name, usage);
        return MISUSED;
    }
    printf("%zu of %zu passed, on", ran - failed, ran);
    for (size_t i = 0; volley_backend_name(i) != NULL && !(only_best_backend && i > 0); i++) {
        printf(" %s", volley_backend_name(i));
    }
    printf("\n");
    return failed == 0 ? PASSED : FAILED;
}

static bool print_audited_hash(void) {
    static const char *const names[GOLDEN_PARTS] = {"GOLDEN_HASH", "GOLDEN_HASH_OF_OTHER_SHAPES"};
    STEP(golden_scene_matches_the_oracle() && angles_match_libm());
    for (golden_part part = ROUNDED_BOXES; part < GOLDEN_PARTS; part++) {
        uint64_t hash = 0;
        STEP(compute_golden_hash(part, &hash));
        printf("#define %s 0x%016" PRIx64 "U\n", names[part], hash);
    }
    printf("#define GOLDEN_HASH_OF_A_LEVEL 0x%016" PRIx64 "U\n", hash_golden_level());
    return true;
}

static int run_mode(const char *mode) {
    if (mode == NULL) {
        return run_checks(NULL);
    }
    if (strcmp(mode, "--record") == 0) {
        return run_example("--record", print_audited_hash) ? PASSED : FAILED;
    }
    if (strcmp(mode, "--help") == 0) {
        printf("%s", usage);
        return PASSED;
    }
    if (strcmp(mode, "--list") == 0) {
        for (size_t i = 0; i < COUNT_OF(checks); i++) {
            if (i == 0 || strcmp(checks[i].name, checks[i - 1].name) != 0) {
                printf("%s\n", checks[i].name);
            }
        }
        return PASSED;
    }
    return run_checks(strcmp(mode, "--golden") == 0 ? "golden_hash_is_the_recorded_one" : mode);
}

int main(int argc, char **argv) {
    const char *mode = NULL;
    for (int i = 1; i < argc; i++) {
        if (strcmp(argv[i], "--only") == 0 && i + 1 < argc) {
            only_best_backend = true;
            if (strcmp(volley_backend(), argv[++i]) != 0) {
                (void)fprintf(stderr, "the default backend is %s, not %s\n", volley_backend(),
                              argv[i]);
                return FAILED;
            }
        } else if (mode == NULL) {
            mode = argv[i];
        } else {
            (void)fprintf(stderr, "%s", usage);
            return MISUSED;
        }
    }
    return run_mode(mode);
}
