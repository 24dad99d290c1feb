/* What a comparison says in words: its notes, and why there may be nothing to compare. */
#ifndef REPORTS_COMPARE_NOTES_H
#define REPORTS_COMPARE_NOTES_H

#include "reports/compare.h"

/* Sets `notes` and `obstacle`, once all else is in place. */
void comparison_annotate(Comparison *comparison);

#endif
