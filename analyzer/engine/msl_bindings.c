#include "analyzer/engine/msl_bindings.h"

#include <stdlib.h>
#include <string.h>

#include "analyzer/base/message.h"
#include "analyzer/base/words.h"
#include "reports/text.h"

char *describe_msl_binding(const MslBinding *binding)
{
    const char *slot = msl_slot_name(binding->slot);
    return binding->source == MSL_DESCRIPTOR
               ? text_printf("%u.%u=%s:%u", binding->set, binding->binding, slot, binding->index)
               : text_printf("%s=%s:%u", msl_source_name(binding->source), slot, binding->index);
}

static bool parse_number(const char *text, uint32_t *number)
{
    if (!text || !*text || text[strspn(text, "0123456789")]) {
        return false;
    }
    const unsigned long long value = strtoull(text, NULL, 10);
    *number = (uint32_t)value;
    return value <= UINT32_MAX;
}

static bool parse_source(char *text, MslBinding *binding)
{
    for (MslSource source = MSL_DESCRIPTOR + 1; source < MSL_SOURCE_COUNT; source++) {
        if (strcasecmp(text, msl_source_name(source)) == 0) {
            binding->source = source;
            return true;
        }
    }
    const char *set = strsep(&text, ".");
    return parse_number(set, &binding->set) && parse_number(text, &binding->binding);
}

static bool parse_slot(const char *text, MslSlot *slot)
{
    for (*slot = 0; text && *slot < MSL_SLOT_COUNT; ++*slot) {
        if (strcasecmp(text, msl_slot_name(*slot)) == 0) {
            return true;
        }
    }
    return false;
}

static bool parse_binding(const char *text, MslBinding *binding)
{
    char *copy = text_printf("%s", text);
    char *rest = copy;
    char *source = strsep(&rest, "=");
    const char *slot = strsep(&rest, ":");
    const bool parsed = parse_source(source, binding) && parse_slot(slot, &binding->slot) &&
                        parse_number(rest, &binding->index);
    free(copy);
    if (!parsed) {
        return show_error("--msl-bind takes RESOURCE=KIND:INDEX, such as 0.2=buffer:5, not '%s'. "
                          "RESOURCE is SET.BINDING, push, sizes or arguments; KIND is buffer, "
                          "texture, sampler or sampler-buffer",
                          text);
    }
    if (binding->source != MSL_DESCRIPTOR && binding->slot != MSL_BUFFER) {
        return show_error("--msl-bind %s: %s is a buffer", text, msl_source_name(binding->source));
    }
    return binding->index < msl_slot_count(binding->slot) ||
           show_error("--msl-bind %s: Metal's %s indices end at %u", text,
                      msl_slot_name(binding->slot), msl_slot_count(binding->slot) - 1);
}

/* Equal for two bindings that take one place in Metal's tables. */
static uint32_t place_of(const MslBinding *binding)
{
    const MslSlot table = binding->slot == MSL_SAMPLER_BUFFER ? MSL_BUFFER : binding->slot;
    return table * MSL_TEXTURE_SLOTS + binding->index;
}

static bool add_binding(const char *text, Settings *settings)
{
    MslBinding binding = {0};
    if (!parse_binding(text, &binding)) {
        return false;
    }
    MslBinding *all = settings->msl_bindings;
    size_t position = 0;
    for (size_t i = 0; i < settings->msl_binding_count; i++) {
        const bool has_same_index = place_of(&all[i]) == place_of(&binding);
        const bool has_same_resource =
            msl_same_source(&all[i], &binding) && all[i].slot == binding.slot;
        if (has_same_index && has_same_resource) {
            return true;
        }
        if (has_same_index || has_same_resource) {
            char *other = describe_msl_binding(&all[i]);
            show_error("--msl-bind %s collides with %s: %s", text, other,
                       has_same_index ? "they take one index"
                                      : "a resource has one index of a kind");
            free(other);
            return false;
        }
        position += place_of(&all[i]) < place_of(&binding);
    }
    memmove(all + position + 1, all + position,
            (settings->msl_binding_count++ - position) * sizeof *all);
    all[position] = binding;
    return true;
}

bool parse_msl_bindings(const char *list, Settings *settings)
{
    Texts items = split_at_commas(list);
    bool parsed = true;
    for (size_t i = 0; parsed && i < items.count; i++) {
        parsed = add_binding(items.items[i], settings);
    }
    texts_free(&items);
    return parsed;
}
