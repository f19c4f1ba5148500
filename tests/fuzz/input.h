/* Turns a fuzzer's bytes into numbers, shapes and batches. */
#ifndef INPUT_H
#define INPUT_H

#include "../robustness/each.h"

/* What libFuzzer calls, and each target defines. */
int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

/* Reading past the end starts again with the bytes altered, so a short input makes a long batch. */
typedef struct input {
    const uint8_t *data;
    size_t size, position;
} input;

/* limit is at most 256. */
unsigned take_below(input *from, unsigned limit);
/* Mostly small whole numbers, which touch; also the edges of validity, and any bits at all. */
float take_float(input *from);
/* Now and then an unknown kind. */
volley_kind take_kind(input *from);
volley_shape take_shape(input *from, volley_kind kind, unsigned with);

/* What instances refer to; while it is NULL, the atlas of samples. */
extern const volley_atlas *input_atlas;
enum { MOST_POINTS = 70 };
/* Tries to add a shape, an outline, a hull or a chain. */
volley_status take_geometry(input *from, volley_atlas *atlas, uint32_t numbers[MOST_POINTS]);

/* Each column is an allocation that ends with its last item, so that ASan sees a read past it. */
typedef struct owned_batch {
    volley_batch batch;
    uint32_t *blocks[FIELD_COUNT];
} owned_batch;

/* With any layout, and now and then a column missing, a bad stride or too many rows. */
owned_batch take_batch(input *from, size_t rows);
void free_batch(owned_batch *owned);

#endif
