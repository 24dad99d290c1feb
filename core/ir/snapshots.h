/* The code after the passes that the settings ask to see, each under a line `; after PASS`. The
 * output holds them from the moment they are taken, so those before a failure are not lost. */
#ifndef CORE_IR_SNAPSHOTS_H
#define CORE_IR_SNAPSHOTS_H

#include "core/base/text.h"
#include "core/ir/ir.h"

typedef struct Snapshots Snapshots;

/* Takes those of the module's IR from now on. `wanted` is a pass, or "all". */
Snapshots *snapshots_start(Module *module, const char *wanted, Output *output);

/* For code that is not IR. If the first gives a text, write the code to it and call the second. */
Text *snapshots_open(Snapshots *snapshots, const char *pass);
void snapshots_publish(Snapshots *snapshots);

/* Makes them the output's text, and raises OUTCOME_FAILED if there are none. */
void snapshots_finish(Snapshots *snapshots);

#endif
