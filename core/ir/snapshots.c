#include "core/ir/snapshots.h"

#include "core/ir/dump.h"

struct Snapshots {
    const Module *module;
    const char *wanted;
    Output *output;
    Text text;
};

Text *snapshots_open(Snapshots *snapshots, const char *pass)
{
    if (strcmp(snapshots->wanted, pass) != 0 && strcmp(snapshots->wanted, "all") != 0) {
        return NULL;
    }
    text_format(&snapshots->text, "; after %s\n", pass);
    return &snapshots->text;
}

void snapshots_publish(Snapshots *snapshots)
{
    snapshots->output->text = text_string(&snapshots->text);
    snapshots->output->size = snapshots->text.size;
}

static void take_snapshot(const char *pass, void *context)
{
    Snapshots *snapshots = context;
    Text *text = snapshots_open(snapshots, pass);
    if (text) {
        ir_dump(snapshots->module, text);
        snapshots_publish(snapshots);
    }
}

Snapshots *snapshots_start(Module *module, const char *wanted, Output *output)
{
    Snapshots *snapshots = ARENA_NEW(module->arena, Snapshots);
    *snapshots = (Snapshots){module, wanted, output, {.arena = module->arena}};
    module->after_pass = take_snapshot;
    module->after_pass_context = snapshots;
    return snapshots;
}

void snapshots_finish(Snapshots *snapshots)
{
    snapshots_publish(snapshots);
    if (!snapshots->text.size) {
        failure_raise(snapshots->module->arena->failure, OUTCOME_FAILED,
                      "no pass called '%s' runs; 'all' shows those that do", snapshots->wanted);
    }
}
