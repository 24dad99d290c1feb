#include "analyzer/explain/side.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <xxhash.h>

#include "analyzer/base/files.h"
#include "analyzer/base/message.h"
#include "analyzer/base/output_file.h"
#include "analyzer/base/process.h"
#include "analyzer/base/scratch_folder.h"
#include "analyzer/engine/choices.h"
#include "analyzer/git/repository.h"
#include "analyzer/runner/emit.h"
#include "reports/import/import.h"

#define MSL_BIND_KEY "msl-bind="

void side_init(Side *side, const char *role, Catalog *catalog)
{
    *side = (Side){.role = role};
    table_init(&side->recorded, catalog, NULL);
    table_init(&side->fresh, catalog, NULL);
}

void side_free(Side *side)
{
    texts_free(&side->run_options);
    texts_free(&side->settings);
    source_free(&side->source);
    table_free(&side->recorded);
    table_free(&side->fresh);
    free(side->scratch);
}

static const char *text_of(const Side *side, Name name)
{
    return name_text(side->fresh.catalog, name);
}

static void add_option(Texts *words, const char *option, const char *value)
{
    VECTOR_PUSH(words, text_printf("%s", option));
    VECTOR_PUSH(words, text_printf("%s", value));
}

static void add_settings(const Side *side, bool with_bindings, Texts *words)
{
    for (size_t i = 0; i < side->settings.count; i++) {
        const char *setting = side->settings.items[i];
        if (!starts_with(setting, MSL_BIND_KEY)) {
            add_option(words, "--set", setting);
        } else if (with_bindings) {
            add_option(words, "--msl-bind", setting + strlen(MSL_BIND_KEY));
        }
    }
}

void side_add_run_words(const Side *side, Texts *words)
{
    for (size_t i = 0; i < side->run_options.count; i++) {
        VECTOR_PUSH(words, text_printf("%s", side->run_options.items[i]));
    }
    add_settings(side, true, words);
}

static bool has_other_entries(const Side *side, RowKey key)
{
    for (uint32_t row = 0; row < side->fresh.rows.count; row++) {
        const RowKey other = table_key(&side->fresh, row);
        if (other.entry != key.entry || other.stage != key.stage) {
            return true;
        }
    }
    return false;
}

void side_add_translate_words(const Side *side, RowKey key, Texts *words)
{
    const char *target = text_of(side, key.target);
    add_option(words, "--target", target);
    if (has_other_entries(side, key)) {
        add_option(words, "--entry", text_of(side, key.entry));
        add_option(words, "--stage", text_of(side, key.stage));
    }
    if (key.variant != side_first_variant(side, key).variant) {
        add_option(words, "--variant", text_of(side, key.variant));
    }
    add_settings(side, strcmp(target, target_info(TARGET_MSL)->name) == 0, words);
    for (size_t i = 0; i < side->run_options.count; i++) {
        if (strcmp(side->run_options.items[i], "--verify") == 0) {
            VECTOR_PUSH(words, text_printf("--verify"));
        }
    }
}

static Texts start_command(const Side *side, const char *command)
{
    Texts words = {0};
    add_option(&words, side->program ? side->program : THIS_PROGRAM, command);
    VECTOR_PUSH(&words, text_printf("%s/%s", side->scratch, side->source.file_name));
    return words;
}

/* Frees the words. */
static int run_command(const Side *side, Texts *words, Buffer *output, Buffer *errors)
{
    VECTOR_PUSH(words, NULL);
    const int code = process_run(&(Process){.words = (const char *const *)words->items,
                                            .folder = side->folder,
                                            .environment = WITHOUT_REPOSITORY,
                                            .output = output,
                                            .errors = errors});
    texts_free(words);
    return code;
}

static bool read_fresh(Side *side, const char *path)
{
    side->fresh.path = path;
    char *error = table_import(&side->fresh);
    side->fresh.path = side->role;
    const bool read = !error || show_error("the %s's run cannot be read: %s", side->role, error);
    free(error);
    return read;
}

bool side_run(Side *side)
{
    const Source *source = &side->source;
    if (!source->name) {
        return true;
    }
    side->scratch = scratch_folder_make();
    if (!side->scratch ||
        !output_save(side->scratch, source->file_name, source->bytes.bytes, source->bytes.size)) {
        return false;
    }
    char *path = text_printf("%s/run.csv", side->scratch);
    Texts words = start_command(side, "run");
    side_add_run_words(side, &words);
    add_option(&words, "--emit", side->scratch);
    add_option(&words, "-o", path);
    Buffer errors = {0};
    const int code = run_command(side, &words, NULL, &errors);
    if (code != 0) {
        fputs(errors.bytes, stderr);
        show_error("the %s's run failed with exit code %d", side->role, code);
    }
    const bool done = code == 0 && read_fresh(side, path);
    buffer_free(&errors);
    free(path);
    return done;
}

const Table *side_table(const Side *side)
{
    return side->recorded.path ? &side->recorded : &side->fresh;
}

static bool is_of_shader(const Side *side, const Table *table, RowKey key)
{
    return table == &side->fresh || strcmp(text_of(side, key.shader), side->source.name) == 0;
}

bool side_owns_row(const Side *side, uint32_t row)
{
    return is_of_shader(side, side_table(side), table_key(side_table(side), row));
}

/* A target that fails has one row, which serves for all its variants. */
static SideRow find_row(const Side *side, const Table *table, RowKey wanted)
{
    SideRow found = {0};
    for (uint32_t row = 0; row < table->rows.count; row++) {
        const RowKey key = table_key(table, row);
        if (key.target != wanted.target || !is_of_shader(side, table, key)) {
            continue;
        }
        const bool has_entry = key.entry == wanted.entry && key.stage == wanted.stage;
        if (has_entry && key.variant == wanted.variant) {
            return (SideRow){table, row, key};
        }
        if ((has_entry || !key.stage) && !row_is_ok(table, row)) {
            found = (SideRow){table, row, key};
        }
    }
    return found;
}

SideRow side_row(const Side *side, RowKey key)
{
    return find_row(side, side_table(side), key);
}

RowKey side_first_variant(const Side *side, RowKey key)
{
    for (uint32_t row = 0; row < side->fresh.rows.count; row++) {
        const RowKey other = table_key(&side->fresh, row);
        if (other.entry == key.entry && other.stage == key.stage && other.target == key.target) {
            return other;
        }
    }
    return key;
}

const char *side_departure(const Side *side, RowKey key)
{
    const SideRow recorded = find_row(side, &side->recorded, key);
    const SideRow fresh = find_row(side, &side->fresh, key);
    if (!recorded.table) {
        return NULL;
    }
    const TableRow *then = row_data(recorded);
    if (digests_match(then->input_hash, digest_of(side->source.hash.digits)) == HASHES_DIFFER) {
        return "its input_hash is not that of the module in the corpus";
    }
    if (!fresh.table) {
        return "this build makes no such row with these arguments";
    }
    if (then->status != row_data(fresh)->status) {
        return "this build gives the row another status";
    }
    if (then->status != STATUS_OK) {
        return NULL;
    }
    switch (digests_match(then->output_hash, row_data(fresh)->output_hash)) {
    case HASHES_EQUAL: return NULL;
    case HASHES_DIFFER: return "this build no longer gives its output_hash";
    default: return "it has no output_hash that this build's could be checked against";
    }
}

static bool load_emitted(const Side *side, const char *folder, RowKey key, Buffer *contents)
{
    char *path = emitted_path(&(Row){.shader = text_of(side, key.shader),
                                     .entry = text_of(side, key.entry),
                                     .stage = text_of(side, key.stage),
                                     .target = text_of(side, key.target),
                                     .variant = text_of(side, key.variant)});
    char *whole = text_printf("%s/%s", folder, path);
    const bool loaded = read_whole_file(whole, SIZE_MAX, contents);
    if (!loaded && folder == side->kept) {
        show_warning("cannot read %s: %s", whole, strerror(errno));
    }
    free(whole);
    free(path);
    return loaded;
}

static Target target_of(const Catalog *catalog, RowKey key)
{
    Target target = 0;
    while (target < TARGET_COUNT &&
           strcmp(target_info(target)->name, name_text(catalog, key.target)) != 0) {
        target++;
    }
    return target;
}

bool is_builtin_target(const Catalog *catalog, RowKey key)
{
    return target_of(catalog, key) != TARGET_COUNT;
}

/* A later run may have emitted to the same folder. The model's hash and a driver's are not of their
 * listings. */
static bool load_kept(const Side *side, SideRow row, Buffer *contents)
{
    if (!side->kept || !load_emitted(side, side->kept, row.key, contents)) {
        return false;
    }
    const HashText hash = hash_text(XXH3_64bits(contents->bytes, contents->size));
    if (target_of(side->fresh.catalog, row.key) != TARGET_MODEL &&
        strcmp(text_of(side, row.key.target), VULKAN_TARGET) != 0 &&
        digests_match(row_data(row)->output_hash, digest_of(hash.digits)) == HASHES_DIFFER) {
        show_warning("the file in %s is not the one that %s measured", side->kept, side->label);
        return false;
    }
    return true;
}

char *side_output(const Side *side, RowKey key)
{
    Buffer contents = {0};
    const bool loaded =
        side_departure(side, key)
            ? load_kept(side, side_row(side, key), &contents)
            : load_emitted(side, side->scratch, find_row(side, &side->fresh, key).key, &contents);
    if (!loaded || strlen(contents.bytes) != contents.size) {
        buffer_free(&contents);
        return NULL;
    }
    return contents.bytes;
}

static char *find_excuse(const Side *side, RowKey key)
{
    const SideRow row = side_row(side, key);
    if (!row.table) {
        return text_printf("the %s has no such row", side->role);
    }
    if (side_departure(side, key)) {
        return text_printf("%s is not reproduced", side->label);
    }
    /* Only `run` has a time limit. */
    const Status status = row_data(row)->status;
    return status == STATUS_CRASHED || status == STATUS_TIMEOUT
               ? text_printf("the %s's status is %s", side->role, status_name(status))
               : NULL;
}

char *side_translate(const Side *side, RowKey key, const char *option, char **excuse)
{
    key = side_first_variant(side, key);
    *excuse = find_excuse(side, key);
    if (*excuse) {
        return NULL;
    }
    key = side_row(side, key).key;
    Texts words = start_command(side, "translate");
    side_add_translate_words(side, key, &words);
    VECTOR_PUSH(&words, text_printf("%s", option));
    Buffer output = {0};
    Buffer errors = {0};
    const int code = run_command(side, &words, &output, &errors);
    if (!output.size) {
        const char *said = errors.bytes;
        const bool is_old = strstr(said, "has no option") || strstr(said, "need --target model");
        *excuse = is_old ? text_printf("the %s's shaderstat is too old for `translate %s`",
                                       side->role, option)
                         : text_printf("the %s's `translate %s` gives nothing, with exit code %d",
                                       side->role, option, code);
        buffer_free(&output);
    }
    buffer_free(&errors);
    return output.bytes;
}
