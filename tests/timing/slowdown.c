/* Makes the compiler slower by $SLOWDOWN percent, for the timing benchmark. The linker's --wrap
 * sends the two timed calls here, so the product needs no hook. */
#include <stdlib.h>
#include <time.h>

#include "core/shaderstat.h"

__typeof__(compiler_load) real_load __asm__("__real_compiler_load");
__typeof__(compiler_load) slow_load __asm__("__wrap_compiler_load");
__typeof__(compiler_compile) real_compile __asm__("__real_compiler_compile");
__typeof__(compiler_compile) slow_compile __asm__("__wrap_compiler_compile");

static long percent;

__attribute__((constructor)) static void read_percent(void)
{
    const char *text = getenv("SLOWDOWN");
    percent = text ? strtol(text, NULL, 10) : 0;
}

static int64_t cpu_ns(void)
{
    struct timespec now;
    clock_gettime(CLOCK_THREAD_CPUTIME_ID, &now);
    return (int64_t)now.tv_sec * 1000000000 + now.tv_nsec;
}

/* Reading the clock takes time too. That and any overshoot count towards the next call's share. */
static void spin(int64_t start)
{
    static int64_t owed;
    const int64_t end = cpu_ns();
    int64_t now = cpu_ns();
    const int64_t reading = now - end;
    owed += (end - start - reading) * percent / 100 - 2 * reading;
    while (now - end < owed) {
        now = cpu_ns();
    }
    owed -= now - end;
}

Outcome slow_load(Compiler *compiler, const void *bytes, size_t size)
{
    const int64_t start = cpu_ns();
    const Outcome outcome = real_load(compiler, bytes, size);
    spin(start);
    return outcome;
}

Outcome slow_compile(Compiler *compiler, size_t entry, Target target, const Settings *settings,
                     Output *output)
{
    const int64_t start = cpu_ns();
    const Outcome outcome = real_compile(compiler, entry, target, settings, output);
    spin(start);
    return outcome;
}
