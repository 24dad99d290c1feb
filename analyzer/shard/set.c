#include "analyzer/shard/set.h"

#include <stdlib.h>

#include "analyzer/base/message.h"
#include "analyzer/corpus/shard.h"

enum { MOST_FILES_NAMED = 20, MOST_GAPS_NAMED = 100 };

static void replace_text(const char **field, const char *text)
{
    free((void *)*field);
    *field = text_printf("%s", text);
}

static void start_set(ShardSet *set, const Table *table, size_t count)
{
    run_info_assign(&set->info, table->info);
    set->first_path = table->path;
    set->members = allocated(calloc(count, sizeof(Member)));
    set->count = count;
}

void shard_set_free(ShardSet *set)
{
    run_info_free(&set->info);
    for (size_t i = 0; i < set->count; i++) {
        free(set->members[i].machine);
    }
    free(set->members);
    free(set->machines);
}

/* What is left must always be the same in every shard. */
static RunInfo shared_part(RunInfo info)
{
    info.corpus_hash = info.shard = info.machine = info.date = info.shard_build = "";
    return info;
}

static bool check_match(const ShardSet *set, const Table *table)
{
    RunInfo first = shared_part(set->info);
    RunInfo other = shared_part(table->info);
    bool match = true;
    for (size_t i = 0; i < RUN_INFO_FIELD_COUNT; i++) {
        const char **first_text = run_info_field(&first, i);
        const char *other_text = *run_info_field(&other, i);
        if (strcmp(*first_text, other_text) == 0) {
            continue;
        }
        match = first_text == &first.shard_corpus
                    ? show_error("%s and %s are not shards of one run: their corpora differ, or "
                                 "the corpus or the choice of shaders changed between them",
                                 set->first_path, table->path)
                    : show_error("%s and %s are not shards of one run: %s is '%s' in the first, "
                                 "and '%s' in the second",
                                 set->first_path, table->path, run_info_name(i), *first_text,
                                 other_text);
    }
    return match;
}

static bool check_build(const ShardSet *set, const Table *table)
{
    return set->any_build || strcmp(set->info.shard_build, table->info.shard_build) == 0 ||
           show_error(
               "%s and %s were made with different builds of a tool or driver: its program, "
               "a library of it or a file that its command names differs. If that changes no "
               "result, merge with --allow-other-builds",
               set->first_path, table->path);
}

bool shard_set_add(ShardSet *set, const Table *table)
{
    const RunInfo *info = &table->info;
    Shard shard;
    if (!shard_parse(info->shard, &shard) || !*info->shard_corpus) {
        return show_error("%s is no shard: merge takes the files that run --shard I/N writes",
                          table->path);
    }
    if (!set->count) {
        start_set(set, table, shard.count);
    }
    if (shard.count != set->count) {
        return show_error("%s and %s are not shards of one run: they are shard %s and shard %s",
                          set->first_path, table->path, set->info.shard, info->shard);
    }
    if (!check_match(set, table) || !check_build(set, table)) {
        return false;
    }
    Member *member = &set->members[shard.number - 1];
    if (member->path) {
        return show_error("shard %s is repeated: it is in %s and in %s", info->shard, member->path,
                          table->path);
    }
    *member = (Member){table->path, text_printf("%s", info->machine)};
    if (strcmp(info->date, set->info.date) > 0) {
        replace_text(&set->info.date, info->date);
    }
    return true;
}

/* As ranges, "2, 5-7". NULL if there are none. */
static char *list_missing(const ShardSet *set, size_t *missing)
{
    char *list = NULL;
    size_t gaps = 0;
    for (size_t first = 0, end = 0; first < set->count; first = ++end) {
        while (end < set->count && !set->members[end].path) {
            end++;
        }
        *missing += end - first;
        if (end > first && ++gaps <= MOST_GAPS_NAMED) {
            append_item(&list, ", ", "%zu", first + 1);
            if (end > first + 1) {
                append_item(&list, "-", "%zu", end);
            }
        }
    }
    if (gaps > MOST_GAPS_NAMED) {
        append_item(&list, ", ", "...");
    }
    return list;
}

static char *list_files(const ShardSet *set)
{
    char *list = NULL;
    size_t files = 0;
    for (size_t i = 0; i < set->count; i++) {
        if (set->members[i].path && ++files <= MOST_FILES_NAMED) {
            append_item(&list, ", ", "%s", set->members[i].path);
        }
    }
    if (files > MOST_FILES_NAMED) {
        append_item(&list, " and ", "%zu more", files - MOST_FILES_NAMED);
    }
    return list;
}

static bool check_complete(const ShardSet *set)
{
    size_t missing = 0;
    char *numbers = list_missing(set, &missing);
    if (missing) {
        char *files = list_files(set);
        show_error("shard%s %s of %zu %s missing; the others are in %s", plural(missing), numbers,
                   set->count, missing == 1 ? "is" : "are", files);
        free(files);
    }
    free(numbers);
    return !missing;
}

static int by_machine(const void *first, const void *second)
{
    return strverscmp(((const Member *)first)->machine, ((const Member *)second)->machine);
}

/* Sorted, so that two runs on the same machines agree, whichever took which shard. */
static void list_machines(ShardSet *set)
{
    qsort(set->members, set->count, sizeof(Member), by_machine);
    for (size_t i = 0; i < set->count; i++) {
        if (i == 0 || by_machine(&set->members[i - 1], &set->members[i]) != 0) {
            append_item(&set->machines, ", ", "%s", set->members[i].machine);
        }
    }
}

bool shard_set_finish(ShardSet *set, RunInfo *whole)
{
    if (!check_complete(set)) {
        return false;
    }
    list_machines(set);
    *whole = shared_part(set->info);
    whole->shard_corpus = whole->shard_options = whole->shard_build = NULL;
    whole->machine = set->machines;
    whole->date = set->info.date;
    return true;
}
