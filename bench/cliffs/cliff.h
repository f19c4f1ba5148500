/* How a hard input is reported: beside the ordinary one that it most resembles. */
#ifndef BENCH_CLIFFS_CLIFF_H
#define BENCH_CLIFFS_CLIFF_H

#include "engine/figures.h"

#include <string.h>

/* A workload whose name starts with this is the twin of the hard ones that follow it. */
#define ORDINARY "ordinary: "

static inline void report_twins(trial *self) {
    const workload *twin = NULL;
    for (size_t i = 0; i < self->workload_count; i++) {
        const workload *work = self->workloads[i];
        if (strncmp(work->name, ORDINARY, strlen(ORDINARY)) == 0) {
            twin = work;
        } else if (twin != NULL) {
            report_costs(self, "time, as a multiple of its ordinary twin", work, twin, 1);
        }
    }
}

#endif
