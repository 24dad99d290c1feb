/* Finds the commit at which a range starts to break a gate.
 *
 * The steps are quick: they run only the affected shaders, or time each commit once. So their
 * answer is confirmed before it is given, and if it does not hold, the search is made again on the
 * whole corpus or, for a time, given up. */
#ifndef ANALYZER_BISECT_BISECT_H
#define ANALYZER_BISECT_BISECT_H

#include "analyzer/bisect/trial.h"

/* The culprit's number, after telling what it broke, or NO_COMMIT, after saying why. */
size_t find_culprit(const Range *range, const TrialOptions *options);

#endif
