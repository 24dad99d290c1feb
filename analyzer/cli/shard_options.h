/* `run --shard`: reads the option, and says in a shard's provenance what run it is a part of. */
#ifndef ANALYZER_CLI_SHARD_OPTIONS_H
#define ANALYZER_CLI_SHARD_OPTIONS_H

#include "analyzer/cli/run_options.h"
#include "analyzer/corpus/shard.h"
#include "analyzer/engine/engine.h"
#include "reports/run_writer.h"
#include "reports/text.h"

/* For a shard, `build` gets the identity of the tools, the driver and --pre, as they are before the
 * run. On failure it says why. */
bool read_shard(const Arguments *arguments, Engines engines, Shard *shard, Identity *build);

/* Fills in the fields that only a shard has, once the corpus is read. The caller frees `texts`,
 * which holds them. */
void describe_shard(const Shard *shard, Identity build, const Arguments *arguments, Engines engines,
                    RunInfo *info, Texts *texts);

#endif
