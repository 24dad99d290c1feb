#include "tests/bench/peer.h"

#include <errno.h>
#include <sys/mman.h>
#include <sys/prctl.h>
#include <sys/wait.h>
#include <unistd.h>

#include "analyzer/base/message.h"
#include "core/base/arena.h"
#include "tests/bench/bench.h"

enum { HANG_SECONDS = 60 };

/* The newest version of each language, and what else lets it translate more. A backend refuses the
 * options of the others. */
static const struct {
    spvc_backend backend;
    spvc_compiler_option option;
    unsigned value;
} OPTIONS[] = {
    {SPVC_BACKEND_GLSL, SPVC_COMPILER_OPTION_GLSL_VERSION, 460},
    {SPVC_BACKEND_GLSL, SPVC_COMPILER_OPTION_GLSL_ES, false},
    {SPVC_BACKEND_GLSL, SPVC_COMPILER_OPTION_GLSL_VULKAN_SEMANTICS, true},
    {SPVC_BACKEND_MSL, SPVC_COMPILER_OPTION_MSL_VERSION, SPVC_MAKE_MSL_VERSION(3, 0, 0)},
    {SPVC_BACKEND_MSL, SPVC_COMPILER_OPTION_MSL_TEXTURE_BUFFER_NATIVE, true},
    {SPVC_BACKEND_HLSL, SPVC_COMPILER_OPTION_HLSL_SHADER_MODEL, 66},
    {SPVC_BACKEND_HLSL, SPVC_COMPILER_OPTION_HLSL_ENABLE_16BIT_TYPES, true},
    {SPVC_BACKEND_HLSL, SPVC_COMPILER_OPTION_HLSL_POINT_SIZE_COMPAT, true},
    {SPVC_BACKEND_HLSL, SPVC_COMPILER_OPTION_HLSL_POINT_COORD_COMPAT, true},
};

static bool compile(spvc_compiler compiler, spvc_backend backend, spvc_entry_point entry)
{
    spvc_compiler_options options = NULL;
    if (spvc_compiler_set_entry_point(compiler, entry.name, entry.execution_model) ||
        spvc_compiler_create_compiler_options(compiler, &options)) {
        return false;
    }
    for (size_t i = 0; i < COUNT_OF(OPTIONS); i++) {
        if (OPTIONS[i].backend == backend) {
            spvc_compiler_options_set_uint(options, OPTIONS[i].option, OPTIONS[i].value);
        }
    }
    /* HLSL has no such built-in, and SPIRV-Cross must be asked to pass it in a buffer. */
    if (backend == SPVC_BACKEND_HLSL) {
        spvc_compiler_hlsl_remap_num_workgroups_builtin(compiler);
    }
    const char *text = NULL;
    return !spvc_compiler_install_compiler_options(compiler, options) &&
           !spvc_compiler_compile(compiler, &text);
}

/* Each entry point needs a compiler of its own. Parsing again spares most modules a copy. */
static bool translate(spvc_context context, spvc_backend backend, Module module)
{
    bool translated = true;
    size_t count = 1;
    for (size_t i = 0; i < count; i++) {
        spvc_parsed_ir parsed = NULL;
        spvc_compiler compiler = NULL;
        const spvc_entry_point *entries = NULL;
        if (spvc_context_parse_spirv(context, module.words, module.size / sizeof(SpvId), &parsed) ||
            spvc_context_create_compiler(context, backend, parsed, SPVC_CAPTURE_MODE_TAKE_OWNERSHIP,
                                         &compiler) ||
            spvc_compiler_get_entry_points(compiler, &entries, &count) || count == 0) {
            return false;
        }
        translated &= compile(compiler, backend, entries[i]);
    }
    return translated;
}

static void *shared_memory(size_t size)
{
    void *bytes = mmap(NULL, size, PROT_READ | PROT_WRITE, MAP_SHARED | MAP_ANONYMOUS, -1, 0);
    return allocated(bytes == MAP_FAILED ? NULL : bytes);
}

PeerResult *peer_results_new(const Modules *modules)
{
    return shared_memory(modules->count * sizeof(PeerResult));
}

static _Noreturn void translate_from(size_t *next, const Modules *modules, spvc_backend backend,
                                     PeerResult *results)
{
    prctl(PR_SET_DUMPABLE, 0);
    close(STDERR_FILENO); /* where a failed assertion would go */
    spvc_context context = NULL;
    spvc_context_create(&context);
    while (*next < modules->count) {
        const size_t index = (*next)++;
        if (results[index].outcome != PEER_ABORTED) {
            results[index] = (PeerResult){.outcome = PEER_ABORTED};
            alarm(HANG_SECONDS);
            const double began = cpu_seconds();
            const bool translated = translate(context, backend, modules->items[index]);
            spvc_context_release_allocations(context);
            results[index] =
                (PeerResult){translated ? PEER_TRANSLATED : PEER_REFUSED, cpu_seconds() - began};
        }
    }
    _exit(EXIT_DONE);
}

void peer_translate(const Modules *modules, spvc_backend backend, PeerResult *results)
{
    size_t *next = shared_memory(sizeof *next);
    while (*next < modules->count) {
        const pid_t child = fork();
        require(child >= 0 || show_error("cannot start a process: %s", strerror(errno)));
        if (child == 0) {
            translate_from(next, modules, backend, results);
        }
        waitpid(child, NULL, 0);
    }
    munmap(next, sizeof *next);
}
