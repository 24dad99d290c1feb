/* Counts the tokens of printed code, and checks the nesting of its brackets. */
#ifndef CORE_PRINT_MEASURE_H
#define CORE_PRINT_MEASURE_H

#include <stdbool.h>
#include <stdint.h>

typedef struct {
    uint32_t tokens;  /* names, numbers and single punctuation marks */
    bool is_too_deep; /* brackets nest deeper than the limit, where a brace counts twice */
} TextMeasures;

/* For the printers' own output, whose comments and preprocessor lines are whole lines. */
TextMeasures text_measure(const char *text, uint32_t max_depth);

#endif
