/* Shows text, and how two texts differ, so that a terminal obeys none of it. */
#ifndef ANALYZER_EXPLAIN_DIFF_H
#define ANALYZER_EXPLAIN_DIFF_H

#include <stdio.h>

#include "reports/text.h"

typedef struct {
    FILE *stream;
    const char *scratch; /* a folder for the files that `diff` reads */
    bool all;            /* long lists are not cut */
} Sheet;

/* Prints one line, with its line end. */
void sheet_line(const Sheet *sheet, const char *format, ...) PRINTF_LIKE(2);
void sheet_heading(const Sheet *sheet, const char *title);

/* A copy of a listing in which values, registers, labels and types are numbered as they appear, so
 * that two listings of the same code are the same text. The caller frees it. */
char *renumbered(const char *listing);

typedef enum {
    DIFF_EXACT,
    /* One new instruction renumbers all that follow. Lines that differ in no more count as equal,
     * unless nothing else differs. */
    DIFF_LISTING,
} DiffKind;

/* Prints the hunks of a unified diff. False, after a message, if `diff` cannot make one. */
bool show_diff(const Sheet *sheet, const char *base, const char *head, DiffKind kind);

#endif
