/* Reads a number as programs and spreadsheets write it: with a decimal point or comma, thousands
 * marks, an exponent or a percent sign. It never guesses what 1,234 or 1.234 means. */
#ifndef REPORTS_IMPORT_NUMBER_H
#define REPORTS_IMPORT_NUMBER_H

#include <stdbool.h>

typedef enum { MARK_NONE = 0, MARK_POINT = 1, MARK_COMMA = 2 } Mark;

typedef struct {
    double value;
    Mark decimal_mark; /* the one that the spelling shows its writer to use */
    Mark doubtful;     /* was read as a decimal mark, but may be a thousands mark */
    bool percent;
} Number;

bool parse_number(const char *text, Number *number);

#endif
