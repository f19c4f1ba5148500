/* Pieces of text that are not terminated, and the blanks that people put around them. */
#ifndef SCENE_TEXT_H
#define SCENE_TEXT_H

#include <stdbool.h>
#include <stddef.h>
#include <string.h>

typedef struct span {
    const char *start, *end;
} span;

static inline span span_of(const char *text) { return (span){text, text + strlen(text)}; }

static inline size_t span_size(span text) { return (size_t)(text.end - text.start); }

static inline bool span_holds(span text, char byte) {
    return memchr(text.start, byte, span_size(text)) != NULL;
}

/* Steps over prefix if text starts with it. */
static inline bool span_take(span *text, const char *prefix) {
    const char *at = text->start;
    for (; *prefix != '\0'; prefix++, at++) {
        if (at == text->end || *at != *prefix) {
            return false;
        }
    }
    text->start = at;
    return true;
}

/* One space: plain, no-break (in UTF-8 or a Windows code page), narrow or thin. */
static inline bool span_take_space(span *text) {
    return span_take(text, " ") || span_take(text, "\xc2\xa0") || span_take(text, "\xa0") ||
           span_take(text, "\xe2\x80\xaf") || span_take(text, "\xe2\x80\x89");
}

/* Also steps over zero-width spaces and byte order marks, which pasting leaves behind. */
static inline void span_skip_blanks(span *text) {
    while (span_take_space(text) || span_take(text, "\t") || span_take(text, "\r") ||
           span_take(text, "\n") || span_take(text, "\xe2\x80\x8b") ||
           span_take(text, "\xef\xbb\xbf")) {
    }
}

static inline bool span_is_blank(span text) {
    span_skip_blanks(&text);
    return text.start == text.end;
}

#endif
