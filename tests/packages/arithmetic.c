/* Expressions that some part of fast-math rewrites. The script fast-math compiles them after the
 * opening of a bundled file, and requires the same instructions under any flag that is accepted. */
#include <math.h>

float rounded(float a) { return (a + 0x1.8p23f) - 0x1.8p23f; }
float third(float a) { return a / 3; }
float without_negative_zero(float a) { return a + 0; }
float least(float a, float b) { return a < b ? a : b; }
int is_infinite(float a) { return fabsf(a) == INFINITY; }
double tenth(double a) { return a * 0.1; }
/* The switch makes clang's unoptimised code take the path on which it still rewrites. */
float unfused(float a, float b, float c, int negated) {
    const float sum = a * b + c / 3;
    switch (negated) {
    case 1:
        return -sum;
    default:
        return sum;
    }
}

void normalise(float *restrict x, const float *restrict y) {
    for (int i = 0; i < 16; i++) {
        x[i] = x[i] / sqrtf(x[i] * x[i] + y[i] * y[i]);
    }
}

float total(const float *items) {
    float sum = 0;
    for (int i = 0; i < 64; i++) {
        sum += items[i];
    }
    return sum;
}
