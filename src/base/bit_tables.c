/* Generates the tables of bit_tables.h: each macro lists the bytes without its bit, then with it.
 */
#include "base/bit_tables.h"

#define BIT_0(...)                                                                                 \
    {__VA_ARGS__}, { 0, __VA_ARGS__ }
#define BIT_1(...) BIT_0(__VA_ARGS__), BIT_0(1, __VA_ARGS__)
#define BIT_2(...) BIT_1(__VA_ARGS__), BIT_1(2, __VA_ARGS__)
#define BIT_3(...) BIT_2(__VA_ARGS__), BIT_2(3, __VA_ARGS__)
#define BIT_4(...) BIT_3(__VA_ARGS__), BIT_3(4, __VA_ARGS__)
#define BIT_5(...) BIT_4(__VA_ARGS__), BIT_4(5, __VA_ARGS__)
#define BIT_6(...) BIT_5(__VA_ARGS__), BIT_5(6, __VA_ARGS__)
const uint8_t volley_bit_positions[256][9] = {BIT_6(0), BIT_6(7, 0)};

#define COUNT_2(n) (n), (n) + 1, (n) + 1, (n) + 2
#define COUNT_4(n) COUNT_2(n), COUNT_2((n) + 1), COUNT_2((n) + 1), COUNT_2((n) + 2)
#define COUNT_6(n) COUNT_4(n), COUNT_4((n) + 1), COUNT_4((n) + 1), COUNT_4((n) + 2)
const uint8_t volley_bit_counts[256] = {COUNT_6(0), COUNT_6(1), COUNT_6(1), COUNT_6(2)};
