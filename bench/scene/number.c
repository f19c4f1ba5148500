/* Numbers as spreadsheets write them, with either decimal mark. */
#include "number.h"

#include <ctype.h>
#include <math.h>
#include <stdlib.h>

/* A number on its way from rest to plain, the spelling that strtod reads in the C locale. */
typedef struct spelling {
    span rest;
    char plain[512];
    size_t used;
} spelling;

static void put(spelling *number, char character) {
    if (number->used < sizeof number->plain) {
        number->plain[number->used] = character;
    }
    number->used++;
}

static size_t copy_digits(spelling *number) {
    span *rest = &number->rest;
    size_t count = 0;
    for (; rest->start < rest->end && *rest->start >= '0' && *rest->start <= '9'; count++) {
        put(number, *rest->start++);
    }
    return count;
}

static void copy_sign(spelling *number) {
    const char *const minus_sign = "\xe2\x88\x92";
    if (span_take(&number->rest, "-") || span_take(&number->rest, minus_sign)) {
        put(number, '-');
    } else {
        span_take(&number->rest, "+");
    }
}

/* Each further group of a whole part, which must have three digits. */
static bool copy_thousands(spelling *number, char mark) {
    const char other[] = {number_other_mark(mark), '\0'};
    const char *const curly_apostrophe = "\xe2\x80\x99";
    span *rest = &number->rest;
    while (!span_is_blank(*rest) && (span_take(rest, other) || span_take_space(rest) ||
                                     span_take(rest, "'") || span_take(rest, curly_apostrophe))) {
        if (copy_digits(number) != 3) {
            return false;
        }
    }
    return true;
}

static bool respell(span text, char mark, spelling *number) {
    number->rest = text;
    number->used = 0;
    span_skip_blanks(&number->rest);
    /* Accounting formats put a negative number in brackets. */
    const bool bracketed = span_take(&number->rest, "(");
    if (bracketed) {
        put(number, '-');
    } else {
        copy_sign(number);
    }

    const char *first = number->rest.start;
    size_t digits = copy_digits(number);
    const char *after_first_group = number->rest.start;
    if (digits >= 1 && digits <= 3 && *first != '0' && !copy_thousands(number, mark)) {
        return false;
    }
    const bool grouped = number->rest.start != after_first_group;
    if (span_take(&number->rest, (const char[]){mark, '\0'})) {
        put(number, '.');
        digits += copy_digits(number);
    }
    if (!grouped && (span_take(&number->rest, "e") || span_take(&number->rest, "E"))) {
        put(number, 'e');
        copy_sign(number);
        if (copy_digits(number) == 0) {
            return false;
        }
    }
    put(number, '\0');
    if (bracketed && !span_take(&number->rest, ")")) {
        return false;
    }
    return digits > 0 && number->used <= sizeof number->plain && span_is_blank(number->rest);
}

bool number_read(span text, char mark, double *value) {
    spelling number;
    if (!respell(text, mark, &number)) {
        return false;
    }
    if (value != NULL) {
        *value = strtod(number.plain, NULL);
    }
    return true;
}

static bool respell_hexadecimal(span text, spelling *number) {
    number->used = 0;
    span_skip_blanks(&text);
    if (!span_take(&text, "0x") && !span_take(&text, "0X")) {
        return false;
    }
    put(number, '0');
    put(number, 'x');
    while (text.start < text.end && isxdigit((unsigned char)*text.start)) {
        put(number, *text.start++);
    }
    const bool has_digits = number->used > 2;
    put(number, '\0');
    return has_digits && number->used <= sizeof number->plain && span_is_blank(text);
}

bool number_read_bits(span text, char mark, uint32_t *bits) {
    spelling number;
    const bool is_hexadecimal = respell_hexadecimal(text, &number);
    if (!is_hexadecimal && !respell(text, mark, &number)) {
        return false;
    }
    const double value = strtod(number.plain, NULL);
    /* A spreadsheet rounds a long number to six digits, as in 2.14748E+09, which loses bits. */
    const bool is_rounded =
        !is_hexadecimal && strchr(number.plain, 'e') != NULL && fabs(value) >= 1e6;
    if (is_rounded || value < INT32_MIN || value > UINT32_MAX || value != floor(value)) {
        return false;
    }
    *bits = (uint32_t)(int64_t)value;
    return true;
}
