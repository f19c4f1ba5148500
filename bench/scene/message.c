/* Error messages, and a user's text made safe to show in them. */
#include "message.h"

#include <glib.h>
#include <stdarg.h>
#include <stdio.h>
#include <string.h>

/* The bytes in the first character of text, or 0 unless it is valid and printable. That leaves out
 * controls, invisible and direction marks, line separators, and what XML forbids. */
static size_t printable_length(span text) {
    const gunichar code = g_utf8_get_char_validated(text.start, (gssize)span_size(text));
    const bool is_printable = g_unichar_validate(code) && g_unichar_isprint(code) &&
                              g_unichar_type(code) != G_UNICODE_LINE_SEPARATOR &&
                              g_unichar_type(code) != G_UNICODE_PARAGRAPH_SEPARATOR;
    return is_printable ? (size_t)g_unichar_to_utf8(code, NULL) : 0;
}

excerpt excerpt_of(span text) {
    excerpt shown = {{0}};
    size_t used = 0;
    while (text.start < text.end && used + sizeof "\\xNN..." <= sizeof shown.text) {
        const size_t length = printable_length(text);
        if (length == 0) {
            used += (size_t)sprintf(shown.text + used, "\\x%02x", (unsigned char)*text.start++);
        } else {
            memcpy(shown.text + used, text.start, length);
            used += length;
            text.start += length;
        }
    }
    if (text.start < text.end) {
        memcpy(shown.text + used, "...", sizeof "...");
    }
    return shown;
}

bool scene_fail(scene_error *error, place where, const char *format, ...) {
    char *at = error->text;
    error->line = where.line;
    error->column = where.column;
    if (where.line > 0) {
        at += sprintf(at, "line %zu", where.line);
        at += where.column > 0 ? sprintf(at, ", column %zu", where.column) : 0;
        at += where.name != NULL ? sprintf(at, " (%s)", where.name) : 0;
        at += sprintf(at, ": ");
    }
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(at, sizeof error->text - (size_t)(at - error->text), format, arguments);
    va_end(arguments);
    return false;
}

void scene_offer_ignoring(scene_error *error, const char *name) {
    const size_t used = strlen(error->text);
    snprintf(error->text + used, sizeof error->text - used,
             ". To read the file without its column %s, pass --ignore-column %s", name, name);
}
