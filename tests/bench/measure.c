#include <errno.h>
#include <fcntl.h>
#include <poll.h>
#include <spawn.h>
#include <stdlib.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

#include "analyzer/base/clock.h"
#include "analyzer/base/message.h"
#include "reports/import/import.h"
#include "tests/bench/bench.h"

enum { SAMPLE_MS = 100, LINE_BYTES = 4096 };

FILE *create_file(const char *path)
{
    FILE *stream = fopen(path, "wb");
    require(stream || show_error("cannot write %s: %s", path, strerror(errno)));
    return stream;
}

void close_file(FILE *stream)
{
    require((!ferror(stream) && fclose(stream) == 0) ||
            show_error("cannot write a scratch file: %s", strerror(errno)));
}

double cpu_seconds(void)
{
    return (double)clock() / CLOCKS_PER_SEC;
}

double least(double so_far, double seconds)
{
    return so_far > 0 ? fmin(so_far, seconds) : seconds;
}

/* The rest of the first line that starts so, in a file of /proc. Empty once the process is gone. */
static const char *proc_line(long process, const char *name, const char *start, char *line)
{
    char *path = text_printf("/proc/%ld/task/%ld/%s", process, process, name);
    FILE *stream = fopen(path, "r");
    free(path);
    bool found = false;
    while (stream && !found && fgets(line, LINE_BYTES, stream)) {
        found = starts_with(line, start);
    }
    if (stream) {
        fclose(stream);
    }
    return found ? line + strlen(start) : "";
}

static double children_peak_kb(pid_t parent)
{
    char children[LINE_BYTES];
    char status[LINE_BYTES];
    double sum = 0;
    char *end = NULL;
    for (const char *at = proc_line(parent, "children", "", children);; at = end) {
        const long child = strtol(at, &end, 10);
        if (end == at) {
            return sum;
        }
        sum += strtod(proc_line(child, "status", "VmHWM:", status), NULL);
    }
}

static pid_t start(const char *const *words, int errors)
{
    posix_spawn_file_actions_t actions;
    posix_spawn_file_actions_init(&actions);
    posix_spawn_file_actions_addopen(&actions, STDOUT_FILENO, "/dev/null", O_WRONLY, 0);
    posix_spawn_file_actions_adddup2(&actions, errors, STDERR_FILENO);
    pid_t child = 0;
    const int error = posix_spawnp(&child, words[0], &actions, NULL, (char *const *)words, environ);
    posix_spawn_file_actions_destroy(&actions);
    require(!error || show_error("cannot start %s: %s", words[0], strerror(error)));
    return child;
}

/* Until the child closes its standard error. Keeps the last that it said. */
static double watch_workers(pid_t child, int errors, char *said)
{
    double peak_kb = 0;
    for (;;) {
        if (poll(&(struct pollfd){.fd = errors, .events = POLLIN}, 1, SAMPLE_MS) > 0) {
            const ssize_t size = read(errors, said, LINE_BYTES - 1);
            if (size <= 0) {
                return peak_kb;
            }
            said[size] = '\0';
        }
        peak_kb = fmax(peak_kb, children_peak_kb(child));
    }
}

static double seconds_of(struct timeval time)
{
    return (double)time.tv_sec + (double)time.tv_usec / 1e6;
}

void measure(Usage *usage, int code, const char *const *words)
{
    int errors[2];
    require(pipe2(errors, O_CLOEXEC) == 0 || show_error("no pipe: %s", strerror(errno)));
    const double began = seconds_now();
    const pid_t child = start(words, errors[1]);
    close(errors[1]);
    char said[LINE_BYTES] = "";
    const double workers_kb = watch_workers(child, errors[0], said);
    close(errors[0]);
    int status = 0;
    struct rusage used = {0};
    require((wait4(child, &status, 0, &used) == child && status == W_EXITCODE(code, 0)) ||
            show_error("%s %s did not exit with %d: %s", words[0], words[1], code, said));

    usage->wall = least(usage->wall, seconds_now() - began);
    usage->cpu = least(usage->cpu, seconds_of(used.ru_utime) + seconds_of(used.ru_stime));
    const double mb_per_kb = 1024 / 1e6;
    usage->largest_mb = fmax(usage->largest_mb, (double)used.ru_maxrss * mb_per_kb);
    usage->total_mb = fmax(usage->total_mb, ((double)used.ru_maxrss + workers_kb) * mb_per_kb);
    usage->touched_mb = fmax(usage->touched_mb, (double)used.ru_minflt * getpagesize() / 1e6);
}

void run_file_read(RunFile *run, const char *path)
{
    catalog_init(&run->catalog);
    table_init(&run->table, &run->catalog, path);
    const char *error = table_import(&run->table);
    require(!error || show_error("%s", error));
}

void run_file_free(RunFile *run)
{
    table_free(&run->table);
    catalog_free(&run->catalog);
}

double row_seconds(const RunFile *run, uint32_t row)
{
    const double time = column_value(table_column(&run->table, "time_ns"), row);
    return isnan(time) ? 0 : time / 1e9;
}

double seconds_of_ok_rows(const char *path, size_t count)
{
    RunFile run;
    run_file_read(&run, path);
    double seconds = 0;
    size_t timed = 0;
    for (uint32_t row = 0; row < run.table.rows.count; row++) {
        const TableRow *cells = &run.table.rows.items[row];
        require(cells->status == STATUS_OK ||
                show_error("%s is %s: %s",
                           name_text(&run.catalog, table_key(&run.table, row).shader),
                           status_name(cells->status), name_text(&run.catalog, cells->message)));
        seconds += row_seconds(&run, row);
        timed += row_seconds(&run, row) > 0;
    }
    run_file_free(&run);
    require(timed == count || show_error("%zu rows have a time, not %zu", timed, count));
    return seconds;
}
