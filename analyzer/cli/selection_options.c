#include "analyzer/cli/selection_options.h"

bool read_selection(const Arguments *arguments, size_t first, Selection *selection)
{
    for (size_t i = 0; i < arguments->option_count; i++) {
        const GivenOption *given = &arguments->options[i];
        if (given->option == first + SELECT_NAME) {
            selection_add_patterns(selection, given->value);
        } else if (given->option == first + SELECT_STAGE) {
            filters_add(&selection->filters, FILTER_STAGE, given->value);
        }
    }
    const Texts *stages = &selection->filters.words[FILTER_STAGE];
    const char *list = option_value(arguments, first + SELECT_ONLY);
    const char *sample = option_value(arguments, first + SELECT_SAMPLE);
    const char *seed = option_value(arguments, first + SELECT_SEED);
    return (!list || selection_read_list(selection, list)) &&
           (!stages->count || selection_set_stages(selection, stages)) &&
           (sample ? selection_set_sample(selection, sample, seed)
                   : !seed || show_error("--seed needs --sample"));
}
