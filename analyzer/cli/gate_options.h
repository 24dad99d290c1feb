/* --fail-on and --allow, for each command that has a gate. Whatever fails has said why. */
#ifndef ANALYZER_CLI_GATE_OPTIONS_H
#define ANALYZER_CLI_GATE_OPTIONS_H

#include "analyzer/cli/command.h"
#include "reports/gate/gate.h"

#define FAIL_ON_OPTION                                                                             \
    {                                                                                              \
        "fail-on", 0, "RULE",                                                                      \
            "a limit such as 'wgsl.bytes>0.5%' or 'any:spills>0'; may be repeated"                 \
    }
#define ALLOW_OPTION                                                                               \
    {                                                                                              \
        "allow", 0, "LIST", "let pass: newly-failing, missing, added-failing or empty-metric"      \
    }

/* Adds to `gate`, which the caller frees either way. Each size_t is the index of that option in the
 * command's table. */
bool read_gate(const Arguments *arguments, size_t fail_on, size_t allow, Gate *gate);

/* For help: how a rule is written, and what else breaks a gate. */
void print_rules(FILE *stream);

#endif
