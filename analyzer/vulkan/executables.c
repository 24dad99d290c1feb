#include "analyzer/vulkan/executables.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "reports/columns.h"
#include "reports/import/fossilize_names.h"

typedef struct {
    const Device *device;
    VkPipelineExecutableInfoKHR info;
    Verdict *verdict;
} Query;

/* Zeroed structures of one type, for the driver to fill. */
static void *blank_structures(uint32_t count, size_t size, VkStructureType type)
{
    char *items = allocated(calloc((size_t)count + 1, size));
    for (uint32_t i = 0; i < count; i++) {
        memcpy(items + i * size, &type, sizeof type);
    }
    return items;
}

#define ASK(query, name, count, items)                                                             \
    VULKAN_CALL((query)->device->vk, (query)->verdict, GetPipelineExecutable##name##KHR,           \
                (query)->device->handle, &(query)->info, count, items)

static double statistic_value(const VkPipelineExecutableStatisticKHR *statistic)
{
    switch (statistic->format) {
    case VK_PIPELINE_EXECUTABLE_STATISTIC_FORMAT_BOOL32_KHR: return statistic->value.b32 != 0;
    case VK_PIPELINE_EXECUTABLE_STATISTIC_FORMAT_INT64_KHR: return (double)statistic->value.i64;
    case VK_PIPELINE_EXECUTABLE_STATISTIC_FORMAT_UINT64_KHR: return (double)statistic->value.u64;
    default: return statistic->value.f64;
    }
}

static bool has_counter(const DriverCode *code, const char *name)
{
    Counter counter;
    for (Counters rest = counters_of(&code->counters); counters_next(&rest, &counter);) {
        if (strcmp(counter.name, name) == 0) {
            return true;
        }
    }
    return false;
}

static bool names_a_figure(const char *name)
{
    return *name && !is_hash_column(name) && !is_text_column(name) &&
           metric_named(name) != METRIC_TIME_NS;
}

/* Hashes with longer names are of the source or the whole pipeline. */
static void take_statistic(DriverCode *code, const VkPipelineExecutableStatisticKHR *statistic)
{
    char *name = column_name(statistic->name);
    const double value = statistic_value(statistic);
    if (strcmp(name, "hash") == 0) {
        code->hash = hash_text(statistic->value.u64);
    } else if (names_a_figure(name) && fabs(value) < EXACT_LIMIT && !has_counter(code, name)) {
        counters_add(&code->counters, name, value);
    }
    free(name);
}

static bool read_statistics(const Query *query, DriverCode *code)
{
    uint32_t count = 0;
    if (!ASK(query, Statistics, &count, NULL)) {
        return false;
    }
    VkPipelineExecutableStatisticKHR *items =
        blank_structures(count, sizeof *items, VK_STRUCTURE_TYPE_PIPELINE_EXECUTABLE_STATISTIC_KHR);
    const bool read = ASK(query, Statistics, &count, items);
    for (uint32_t i = 0; read && i < count; i++) {
        take_statistic(code, &items[i]);
    }
    free(items);
    return read;
}

static void append_listing(Buffer *listing,
                           const VkPipelineExecutableInternalRepresentationKHR *form)
{
    char *heading = text_printf("%s== %s ==\n", listing->size ? "\n" : "", form->name);
    buffer_append(listing, heading, strlen(heading));
    buffer_append(listing, form->pData, strnlen(form->pData, form->dataSize));
    free(heading);
}

/* The driver gives first their number, then their sizes, and then their contents. */
static bool read_listings(const Query *query, DriverCode *code)
{
    uint32_t count = 0;
    if (!ASK(query, InternalRepresentations, &count, NULL)) {
        return false;
    }
    VkPipelineExecutableInternalRepresentationKHR *forms = blank_structures(
        count, sizeof *forms, VK_STRUCTURE_TYPE_PIPELINE_EXECUTABLE_INTERNAL_REPRESENTATION_KHR);
    bool read = ASK(query, InternalRepresentations, &count, forms);
    for (uint32_t i = 0; i < count; i++) {
        forms[i].pData = allocated(calloc(forms[i].dataSize + 1, 1));
    }
    read = read && ASK(query, InternalRepresentations, &count, forms);
    for (uint32_t i = 0; i < count; i++) {
        if (read && forms[i].isText) {
            append_listing(&code->listing, &forms[i]);
        }
        free(forms[i].pData);
    }
    free(forms);
    return read;
}

static bool has_variant(const Executables *executables, const char *variant)
{
    for (size_t i = 0; i < executables->count; i++) {
        if (strcmp(executables->items[i].variant, variant) == 0) {
            return true;
        }
    }
    return false;
}

/* A width is spelled as in the model's rows and Mesa's files, so that losing one is a figure. */
static char *name_variant(const Executables *earlier, const char *driver_name)
{
    const Executable parts = executable_named(driver_name);
    const char *name = starts_with(parts.variant, "simd") ? parts.variant : driver_name;
    char *variant = text_printf("%s", name);
    for (size_t number = 2; has_variant(earlier, variant); number++) {
        free(variant);
        variant = text_printf("%s #%zu", name, number);
    }
    free(parts.stage);
    free(parts.variant);
    return variant;
}

static bool add_executable(Executables *executables, const Pipeline *pipeline, const Query *query,
                           const VkPipelineExecutablePropertiesKHR *properties)
{
    DriverCode code = {.variant = name_variant(executables, properties->name)};
    if (properties->subgroupSize) {
        counters_add(&code.counters, "subgroup_size", properties->subgroupSize);
    }
    const bool read =
        read_statistics(query, &code) && (!pipeline->keeps_listings || read_listings(query, &code));
    VECTOR_PUSH(executables, code);
    return read;
}

bool executables_read(Executables *executables, const Pipeline *pipeline, Verdict *verdict)
{
    const Device *device = pipeline->device;
    const VkPipelineInfoKHR info = {VK_STRUCTURE_TYPE_PIPELINE_INFO_KHR, NULL, pipeline->handle};
    uint32_t count = 0;
    if (!VULKAN_CALL(device->vk, verdict, GetPipelineExecutablePropertiesKHR, device->handle, &info,
                     &count, NULL)) {
        return false;
    }
    VkPipelineExecutablePropertiesKHR *all =
        blank_structures(count, sizeof *all, VK_STRUCTURE_TYPE_PIPELINE_EXECUTABLE_PROPERTIES_KHR);
    bool read = VULKAN_CALL(device->vk, verdict, GetPipelineExecutablePropertiesKHR, device->handle,
                            &info, &count, all);
    for (uint32_t i = 0; read && i < count; i++) {
        const Query query = {
            device,
            {VK_STRUCTURE_TYPE_PIPELINE_EXECUTABLE_INFO_KHR, NULL, pipeline->handle, i},
            verdict};
        if (all[i].stages & pipeline->stages[0].stage) {
            read = add_executable(executables, pipeline, &query, &all[i]);
        }
    }
    free(all);
    return read && (executables->count || refuse(verdict, STATUS_UNSUPPORTED,
                                                 "the driver made no executable for this stage"));
}

void executables_free(Executables *executables)
{
    for (size_t i = 0; i < executables->count; i++) {
        DriverCode *code = &executables->items[i];
        free(code->variant);
        free(code->counters.items);
        buffer_free(&code->listing);
    }
    free(executables->items);
    *executables = (Executables){0};
}
