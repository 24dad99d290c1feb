#include "analyzer/engine/tool_stats.h"

#include <cjson/cJSON.h>
#include <ctype.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "analyzer/base/words.h"
#include "core/base/arena.h"
#include "reports/columns.h"
#include "reports/text.h"

enum { MAX_NAME_LENGTH = 100 };

typedef struct {
    CounterList *list;
    char **note;
    Verdict *verdict;
} Reading;

/* A capital starts a word in "spillCount" and in "ALUCount", but not in "VGPRs". */
static bool starts_word(const unsigned char *at)
{
    return isupper(at[0]) &&
           (islower(at[-1]) || (isalnum(at[-1]) && islower(at[1]) && islower(at[2])));
}

static char *snake_case(const char *prefix, const char *key)
{
    Buffer words = {0};
    buffer_append(&words, prefix, strlen(prefix));
    for (const char *next = key; *next; next++) {
        buffer_append(&words, " ", next == key || starts_word((const unsigned char *)next));
        buffer_append(&words, next, 1);
    }
    buffer_append(&words, "", 1);
    char *name = column_name(words.bytes);
    buffer_free(&words);
    return name;
}

/* Columns of text, and figures that shaderstat measures or derives for every tool. */
static bool is_taken(const char *name)
{
    return is_text_column(name) ||
           is_one_of(name, WORDS("time_ns", "bytes", PEAK_RSS_COLUMN, "widths"));
}

static bool add_number(const Reading *reading, const char *name, double value)
{
    /* No reader takes a hash for a metric, and a double would round most of them. */
    if (is_hash_column(name)) {
        return true;
    }
    /* Such as a seed or a clock's reading. It would make the whole run file unreadable. */
    if (fabs(value) >= EXACT_LIMIT) {
        if (!*reading->note) {
            *reading->note =
                text_printf("{stats}: %s is left out, being past the limit of 2^53 - 1", name);
        }
        return true;
    }
    size_t count = 0;
    Counters rest = counters_of(reading->list);
    for (Counter counter; counters_next(&rest, &counter); count++) {
        if (strcmp(counter.name, name) == 0) {
            return refuse(reading->verdict, STATUS_FAILED, "{stats}: two numbers are named %s",
                          name);
        }
    }
    if (count == MAX_COUNTERS) {
        return refuse(reading->verdict, STATUS_FAILED, "{stats}: more than the limit of %d numbers",
                      MAX_COUNTERS - 1);
    }
    counters_add(reading->list, name, value);
    return true;
}

static bool add_members(const Reading *reading, const cJSON *object, const char *prefix);

static bool add_member(const Reading *reading, const cJSON *member, const char *name)
{
    if (!*name || strlen(name) > MAX_NAME_LENGTH) {
        return refuse(reading->verdict, STATUS_FAILED,
                      "{stats}: a name must have 1 to %d letters or digits, unlike '%.60s'",
                      MAX_NAME_LENGTH, member->string);
    }
    if (cJSON_IsObject(member)) {
        return add_members(reading, member, name);
    }
    char *column = text_printf("%s%s", is_taken(name) ? "tool_" : "", name);
    const bool added = add_number(reading, column, member->valuedouble);
    free(column);
    return added;
}

static bool add_members(const Reading *reading, const cJSON *object, const char *prefix)
{
    bool added = true;
    for (const cJSON *member = object->child; added && member; member = member->next) {
        if (cJSON_IsNumber(member) || cJSON_IsObject(member)) {
            char *name = snake_case(prefix, member->string);
            added = add_member(reading, member, name);
            free(name);
        }
    }
    return added;
}

bool tool_stats_read(const Buffer *json, CounterList *list, char **note, Verdict *verdict)
{
    const char *text = json->bytes;
    const char *end = text;
    cJSON *stats = cJSON_ParseWithLengthOpts(text, json->size + 1, &end, true);
    bool read = false;
    if (!stats) {
        refuse(verdict, STATUS_FAILED, "{stats} is not valid JSON, at byte %td", end - text);
    } else if (!cJSON_IsObject(stats)) {
        refuse(verdict, STATUS_FAILED, "{stats} holds JSON, but not an object");
    } else {
        read = add_members(&(Reading){list, note, verdict}, stats, "");
    }
    cJSON_Delete(stats);
    return read;
}
