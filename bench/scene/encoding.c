/* Turns a file's bytes into text in which ASCII is ASCII. */
#include "encoding.h"

#include "csv.h"
#include "message.h"

#include <errno.h>
#include <iconv.h>
#include <stdlib.h>

static bool convert_utf16(span *text, bool big_endian, char **copy, scene_error *error) {
    size_t left = span_size(*text);
    if (left % 2 != 0) {
        return scene_fail(error, NOWHERE, "the file is UTF-16, but ends in half a character");
    }
    size_t room = left / 2 * 3 + 1;
    char *out = *copy = malloc(room);
    if (out == NULL) {
        return scene_fail(error, NOWHERE, "out of memory");
    }
    iconv_t converter = iconv_open("UTF-8", big_endian ? "UTF-16BE" : "UTF-16LE");
    if ((intptr_t)converter == -1) {
        return scene_fail(error, NOWHERE, "cannot convert UTF-16: %s", strerror(errno));
    }
    /* iconv only reads its input, but does not declare it const. */
    union {
        const char *given;
        char *taken;
    } in = {text->start};
    /* Half a surrogate pair, as in a name that was cut short, does not spoil the file. */
    while (iconv(converter, &in.taken, &left, &out, &room) == (size_t)-1) {
        *out++ = '?';
        room--;
        in.taken += 2;
        left -= 2;
    }
    iconv_close(converter);
    *text = (span){*copy, out};
    return true;
}

static bool refuse_zero_bytes(span text, scene_error *error) {
    const char *zero = memchr(text.start, 0, span_size(text));
    if (zero == NULL) {
        return true;
    }
    csv lines = {.rest = {text.start, zero + 1}, .line = 1};
    while (lines.rest.start < lines.rest.end) {
        csv_skip_line(&lines);
    }
    return scene_fail(error, (place){lines.line, 0, NULL},
                      "a zero byte: this is not text in UTF-8 or UTF-16; save it as CSV");
}

bool encoding_decode(span *text, char **copy, scene_error *error) {
    *copy = NULL;
    if (span_take(text, "PK\x03\x04") || span_take(text, "\xd0\xcf\x11\xe0")) {
        return scene_fail(error, NOWHERE, "this is a workbook or an archive; save it as CSV");
    }
    if (span_take(text, "\x1f\x8b")) {
        return scene_fail(error, NOWHERE, "the file is compressed; unpack it first");
    }
    /* Without a mark, UTF-16 shows in the zero half of its first character. */
    const bool two_bytes = span_size(*text) >= 2 && span_size(*text) % 2 == 0;
    const bool little = span_take(text, "\xff\xfe") || (two_bytes && text->start[1] == 0);
    const bool big = !little && (span_take(text, "\xfe\xff") || (two_bytes && *text->start == 0));
    if ((little || big) && !convert_utf16(text, big, copy, error)) {
        return false;
    }
    span_take(text, "\xef\xbb\xbf");
    /* Some Windows tools still end a file with Control-Z. */
    if (text->start < text->end && text->end[-1] == '\x1a') {
        text->end--;
    }
    return refuse_zero_bytes(*text, error);
}
