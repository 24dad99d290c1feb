#include "reports/import/log_line.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>

#include "core/base/arena.h"

#define PATH_END " - "

/* Each function that takes `at` moves it past what it recognises, and returns whether it did. */
static bool take(const char **at, const char *text)
{
    const size_t length = strlen(text);
    if (strncmp(*at, text, length) != 0) {
        return false;
    }
    *at += length;
    return true;
}

static Slice slice_of(const char *text)
{
    return (Slice){text, strlen(text)};
}

static bool is_digit(char character)
{
    return isdigit((unsigned char)character);
}

static bool take_number(const char **at, double *value)
{
    if (!is_digit((*at)[**at == '-'])) {
        return false;
    }
    char *end = NULL;
    *value = strtod(*at, &end);
    *at = end;
    return true;
}

/* "16-bit" and "3D" are words, but "16" and "0:2" are not. */
static bool is_figure(const char *word)
{
    const char after = word[strspn(word, "0123456789")];
    return is_digit(*word) && after != '-' && !isalpha((unsigned char)after);
}

/* A figure is no part of a name, so that a lost comma shows. */
static bool take_name(const char **at, Slice *name)
{
    const char *end = *at;
    while (isalnum((unsigned char)*end) || (*end && strchr(" -_/()", *end))) {
        if (*end == ' ' && is_figure(end + 1)) {
            return false;
        }
        end++;
    }
    *name = (Slice){*at, (size_t)(end - *at)};
    *at = end;
    return isalnum((unsigned char)name->text[*name->text == '(']) && !is_figure(name->text);
}

static bool add_field(LogLine *line, Slice name, double value)
{
    VECTOR_PUSH(&line->fields, (LogField){name, value});
    return true;
}

/* "8 inst", "1.500000 cycles" or "0:2 spills:fills". */
static bool take_count(LogLine *line, const char **at)
{
    double first = 0;
    double second = 0;
    Slice name;
    if (!take_number(at, &first)) {
        return false;
    }
    const bool is_pair = take(at, ":");
    if ((is_pair && !take_number(at, &second)) || !take(at, " ") || !take_name(at, &name)) {
        return false;
    }
    add_field(line, name, first);
    return !is_pair || (take(at, ":") && take_name(at, &name) && add_field(line, name, second));
}

/* "Code Size: 104". */
static bool take_labelled(LogLine *line, const char **at)
{
    Slice name;
    double value = 0;
    return take_name(at, &name) && take(at, ": ") && take_number(at, &value) &&
           add_field(line, name, value);
}

/* Intel words its last three fields as phrases. */
static bool take_field(LogLine *line, const char **at)
{
    double value = 0;
    Slice mode;
    if (take(at, "scheduled with mode ")) {
        return take_name(at, &mode);
    }
    if (take(at, "Promoted ")) {
        return take_number(at, &value) && take(at, " constants") &&
               add_field(line, slice_of("promoted constants"), value);
    }
    if (take(at, "compacted ")) {
        return take_number(at, &value) && take(at, " to ") && take_number(at, &value) &&
               take(at, " bytes") && add_field(line, slice_of("bytes"), value);
    }
    return isalpha((unsigned char)**at) ? take_labelled(line, at) : take_count(line, at);
}

static bool take_comma(const char **at)
{
    return take(at, ", ") || take(at, ",");
}

/* The most common form: "8 inst, 0 loops, ...". */
static bool take_fields(LogLine *line, const char **at)
{
    do {
        line->fault = *at;
        if (!take_field(line, at)) {
            return false;
        }
    } while (take_comma(at));
    take(at, ".");
    return line->fields.count > 0;
}

/* "4, local: 0, gpr: 4, ...", whose first number is the stage. */
static bool take_nouveau(LogLine *line, const char **at)
{
    static const char *const stages[] = {"VS", "TCS", "TES", "GS", "FS", "CS"};
    const size_t type = (size_t)(**at - '0');
    if (type >= COUNT_OF(stages)) {
        return false;
    }
    line->stage = slice_of(stages[type]);
    ++*at;
    return take_comma(at) && take_fields(line, at);
}

/* "SGPRS: 16 Code Size: 104 DivergentLoop: 0, (PS, W64)". Older releases name no stage. */
static bool take_radeonsi(LogLine *line, const char **at)
{
    do {
        line->fault = *at;
        if (take(at, "(")) {
            double width = 0;
            return take_name(at, &line->stage) && take(at, ", W") && take_number(at, &width) &&
                   take(at, ")") && add_field(line, slice_of("wave size"), width);
        }
        if (!take_labelled(line, at)) {
            return false;
        }
    } while (take_comma(at) || take(at, " "));
    return true;
}

/* Drivers also write sentences that begin so: "Recompiling fragment shader: state changed". */
static bool take_stage(LogLine *line, const char **at)
{
    static const char last_word[] = " shader";
    const size_t tail = strlen(last_word);
    const char *end = *at;
    while (isalnum((unsigned char)*end) || *end == ' ' || *end == '_') {
        end++;
    }
    const size_t length = (size_t)(end - *at);
    if (*end != ':' || length < tail || strncmp(end - tail, last_word, tail) != 0) {
        return false;
    }
    end += 1 + strspn(end + 1, " ");
    const char *comma = strchr(end, ',');
    if (*end && !is_digit(*end) && !(comma && comma[1] == ' ' && is_digit(comma[2]))) {
        return false;
    }
    line->stage = (Slice){*at, length - tail};
    *at = end;
    return true;
}

static LogLineKind parse_message(LogLine *line, const char *at)
{
    bool whole = false;
    line->fault = at;
    if (take(&at, "type: ")) {
        whole = take_nouveau(line, &at);
    } else if (take(&at, "Shader Stats: ")) {
        whole = take_radeonsi(line, &at);
    } else if (take_stage(line, &at)) {
        whole = take_fields(line, &at);
    } else {
        return LOG_OTHER;
    }
    return whole && !*at ? LOG_STATISTICS : LOG_GARBLED;
}

LogLineKind log_line_parse(LogLine *line, const char *text)
{
    line->fields.count = 0;
    line->stage = slice_of("");
    /* A path may hold the mark that ends it, so the message decides which one does. */
    for (const char *mark = strstr(text, PATH_END); mark; mark = strstr(mark + 1, PATH_END)) {
        const LogLineKind kind = parse_message(line, mark + strlen(PATH_END));
        if (kind != LOG_OTHER) {
            line->path = (Slice){text, (size_t)(mark - text)};
            return kind;
        }
    }
    /* Statistics without a path have lost their start, unless they are a driver's own copy. */
    line->fault = text;
    return strstr(text, " inst, ") && !strstr(text, "SHADER-DB") ? LOG_GARBLED : LOG_OTHER;
}
