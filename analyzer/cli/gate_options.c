#include "analyzer/cli/gate_options.h"

#include <stdlib.h>

#include "analyzer/base/words.h"

static char *allow_each(Gate *gate, const char *list)
{
    Texts kinds = split_at_commas(list);
    char *error = NULL;
    for (size_t i = 0; i < kinds.count && !error; i++) {
        error = gate_allow(gate, kinds.items[i]);
    }
    texts_free(&kinds);
    return error;
}

bool read_gate(const Arguments *arguments, size_t fail_on, size_t allow, Gate *gate)
{
    for (size_t i = 0; i < arguments->option_count; i++) {
        const GivenOption given = arguments->options[i];
        char *error = given.option == fail_on ? gate_add_rule(gate, given.value)
                      : given.option == allow ? allow_each(gate, given.value)
                                              : NULL;
        if (error) {
            show_error("%s", error);
            free(error);
            return false;
        }
    }
    return true;
}

void print_rules(FILE *stream)
{
    fputs(
        "\nA rule is [any:][TARGET[/VARIANT].]METRIC>LIMIT. LIMIT is how much worse each target's\n"
        "total, or with any: each row, may get: in the metric's unit, or relative with a %.\n"
        "Rows that newly fail, go missing or lose a ruled metric break the gate too.\n",
        stream);
}
