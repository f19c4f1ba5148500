/* Stands in for Microsoft's header: what volley and SIMDe use of it. */
#define INFINITY __builtin_inff()
#define NAN __builtin_nanf("")
#define isnan(value) __builtin_isnan(value)

float sqrtf(float);
float fabsf(float);
float fmodf(float, float);
double fmod(double, double);
double sqrt(double);
double fabs(double);
