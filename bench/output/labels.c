/* Words the measures for people. Their short names stay in the JSON, where programs look for them.
 */
#include "output.h"

#include "baselines/peers.h"

#include <string.h>

static const char *const labels[][2] = {
    {"time over reading", "time, as a multiple of just reading the rows"},
    {"time over plain", "time, as a multiple of the plain scan"},
    {"time over a tenth of the rows", "time, as a multiple of a tenth of the rows"},
    {"time per row plus pair over uniform", "time, as a multiple of an even scene as large"},
};

const char *label_of(arena *memory, const char *measure) {
    static const char speed_up[] = "speed-up over ";
    if (strncmp(measure, speed_up, strlen(speed_up)) == 0) {
        return arena_text(memory, "%s%s", speed_up, title_of(memory, measure + strlen(speed_up)));
    }
    for (size_t i = 0; i < sizeof labels / sizeof *labels; i++) {
        if (strcmp(measure, labels[i][0]) == 0) {
            return labels[i][1];
        }
    }
    return measure;
}
