/* The loop over a property's cases, and its settings from the environment. */
#include "runner.h"

#include "checks.h"
#include "generators.h"
#include "geometries.h"
#include "platform.h"
#include "shrink.h"

#include <errno.h>
#include <inttypes.h>
#include <stdlib.h>

enum { MOST_EMULATED_ROWS = 20000 };

typedef enum verdict { UPHELD, REFUTED, UNTESTED } verdict;

static char running[256];

static bool read_settings(uint64_t *seed, double *multiplier) {
    char *end = NULL;
    const char *text = getenv("VOLLEY_SEED");
    if (text != NULL) {
        errno = 0;
        *seed = strtoull(text, &end, 0);
        REQUIRE_THAT(end != text && *end == '\0' && errno == 0,
                     "VOLLEY_SEED must be a whole number of up to 64 bits, not '%s'", text);
    }
    text = getenv("VOLLEY_CASES");
    if (text != NULL) {
        *multiplier = strtod(text, &end);
        REQUIRE_THAT(*end == '\0' && *multiplier > 0 && *multiplier <= 1e9,
                     "VOLLEY_CASES must be a number above 0 and up to 1e9, not '%s'", text);
    }
    return true;
}

static bool report(const char *name) {
    (void)fprintf(stderr, "%s failed\n    %s\n", name, complaint);
    return false;
}

static bool run_case(const char *name, property *holds, generator *generate, uint64_t seed) {
    (void)snprintf(running, sizeof running, "Replay %s with VOLLEY_SEED=0x%" PRIx64 "\n", name,
                   seed);
    dice random = {~seed};
    forget_geometries();
    trial input = generate(&random);
    input.detail = roll(&random);
    if (input.a.count + input.b.count > MOST_EMULATED_ROWS) {
        input.detail |= 1; /* see take_turn */
    }
    const bool passed = attempt(holds, &input);
    if (!passed) {
        report(name);
        shrink(holds, &input);
        attempt(holds, &input);
        (void)fprintf(stderr, "%sShrunk, it fails at\n    %s\n", running, complaint);
        print_as_c(name, &input);
    }
    free_trial(&input);
    return passed;
}

/* A few cases, as in a replay, may all be discarded by chance. */
static bool enough_were_kept(uint64_t kept, uint64_t cases) {
    REQUIRE_THAT(cases < 100 || kept >= cases / 10,
                 "its preconditions let only %" PRIu64 " of %" PRIu64 " cases through", kept,
                 cases);
    return true;
}

static verdict run_cases(const char *name, property *holds, generator *generate, uint64_t seed,
                         double cases) {
    uint64_t done = 0;
    uint64_t kept = 0;
    for (; (double)done < cases; done++) {
        if (!run_case(name, holds, generate, seed)) {
            return REFUTED;
        }
        kept += !discarded;
        seed = scramble(seed);
    }
    return enough_were_kept(kept, done) ? UPHELD : UNTESTED;
}

bool run_property(const char *name, property *holds, generator *generate, double cases) {
    uint64_t seed = 1;
    double multiplier = 1;
    if (!read_settings(&seed, &multiplier)) {
        return report(name);
    }
    say_on_crash(running);
    const verdict found = run_cases(name, holds, generate, seed, cases * multiplier);
    return found == UNTESTED ? report(name) : found == UPHELD;
}

static bool keeps_one_in_four(const trial *input) {
    ASSUME(input->detail % 4 == 0);
    return true;
}

static bool keeps_one_in_fifty(const trial *input) {
    ASSUME(input->detail % 50 == 0);
    return true;
}

bool discarding_nearly_all_cases_fails(void) {
    REQUIRE(run_cases("one in four", keeps_one_in_four, still_pair, 1, 400) == UPHELD);
    REQUIRE(run_cases("one in fifty", keeps_one_in_fifty, still_pair, 1, 400) == UNTESTED);
    return true;
}

bool run_example(const char *name, bool (*holds)(void)) {
    (void)snprintf(running, sizeof running, "%s crashed\n", name);
    say_on_crash(running);
    use_best_backend();
    release_guarded();
    forget_geometries();
    return holds() || report(name);
}
