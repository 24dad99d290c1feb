#include "analyzer/vulkan/survey.h"

#include <errno.h>
#include <fnmatch.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/prctl.h>
#include <sys/wait.h>
#include <unistd.h>

#include "analyzer/base/message.h"
#include "core/base/arena.h"
#include "reports/text.h"

enum { SURVEY_SECONDS = 120 };

/* What the child leaves in shared memory. */
typedef struct {
    Survey survey;
    Verdict verdict;
    Identity libraries;
    bool is_complete;
} Findings;

DeviceInfo device_info(const Device *device)
{
    DeviceInfo info = {.api_version = device->properties.apiVersion,
                       .has_statistics = device->features.statistics.pipelineExecutableInfo};
    snprintf(info.name, sizeof info.name, "%s", device->properties.deviceName);
    snprintf(info.driver, sizeof info.driver, "%s %s", device->v12.driverName,
             device->v12.driverInfo);
    for (size_t i = 0; i < VK_UUID_SIZE; i++) {
        snprintf(info.build + 2 * i, sizeof "ff", "%02x", device->properties.pipelineCacheUUID[i]);
    }
    return info;
}

static _Noreturn void look_for_devices(Findings *findings, bool identifies)
{
    prctl(PR_SET_PDEATHSIG, SIGKILL);
    alarm(SURVEY_SECONDS);
    Vulkan vk;
    const bool is_open = vulkan_open(&vk, &findings->verdict);
    for (uint32_t i = 0; is_open && i < vk.device_count; i++) {
        Device device;
        device_query(&device, &vk, i);
        findings->survey.devices[findings->survey.count++] = device_info(&device);
        free((void *)device.extensions.items);
    }
    if (identifies && !identity_add_process(&findings->libraries)) {
        refuse(&findings->verdict, STATUS_FAILED, "cannot tell this driver from another");
    }
    findings->is_complete = true;
    _exit(EXIT_DONE);
}

static void prepare_environment(void)
{
    setenv("MESA_SHADER_CACHE_DISABLE", "true", true);
    setenv("__GL_SHADER_DISK_CACHE", "0", true);
    setenv("AMD_VK_USE_PIPELINE_CACHE", "false", true);
    /* Overlays and recorders would be timed with the driver. */
    setenv("VK_LOADER_LAYERS_DISABLE", "~implicit~", false);
}

static bool advise_on_devices(void)
{
    show_note("statistics need a driver with Vulkan 1.2 and VK_KHR_pipeline_executable_properties");
    show_note("Mesa's RADV is one, and needs no GPU: install mesa-vulkan-drivers, and set "
              "RADV_FORCE_FAMILY=navi21");
    return false;
}

static bool await_findings(Findings *findings, bool identifies)
{
    fflush(NULL);
    const pid_t child = fork();
    if (child == 0) {
        look_for_devices(findings, identifies);
    }
    int status = 0;
    if (child < 0 || TEMP_FAILURE_RETRY(waitpid(child, &status, 0)) < 0) {
        return show_error("cannot look for Vulkan devices: %s", strerror(errno));
    }
    if (!findings->is_complete) {
        return show_error("a Vulkan driver ended while it listed its devices (%s); VK_DRIVER_FILES "
                          "chooses which are loaded",
                          WIFSIGNALED(status) ? strsignal(WTERMSIG(status)) : "it called exit");
    }
    if (findings->verdict.status != STATUS_OK) {
        show_error("%s", findings->verdict.message);
        return advise_on_devices();
    }
    return true;
}

bool survey_devices(Survey *survey, Identity *identity)
{
    prepare_environment();
    void *shared =
        mmap(NULL, sizeof(Findings), PROT_READ | PROT_WRITE, MAP_SHARED | MAP_ANONYMOUS, -1, 0);
    Findings *findings = allocated(shared == MAP_FAILED ? NULL : shared);
    const bool found = await_findings(findings, identity != NULL);
    if (identity) {
        identity_add(identity, &findings->libraries, sizeof findings->libraries);
    }
    *survey = findings->survey;
    munmap(findings, sizeof *findings);
    return found;
}

static bool is_chosen(const DeviceInfo *device, uint32_t index, const char *choice)
{
    if (!choice) {
        return device->has_statistics;
    }
    /* Names hold numbers too, but none so short. */
    const size_t digits = strspn(choice, "0123456789");
    if (digits && digits <= 2 && !choice[digits]) {
        return strtoul(choice, NULL, 10) == index;
    }
    return strcasestr(device->name, choice) || strcasestr(device->driver, choice);
}

static bool refuse_choice(const Survey *survey, const char *choice, size_t matches)
{
    char *names = NULL;
    for (uint32_t i = 0; i < survey->count; i++) {
        append_item(&names, "; ", "%u is %s", i, survey->devices[i].name);
    }
    if (choice) {
        show_error("--device '%s' matches %s: %s", choice,
                   matches ? "several devices" : "no device", names);
    } else {
        show_error("no Vulkan device gives statistics: %s", names);
        advise_on_devices();
    }
    free(names);
    return false;
}

bool survey_choose(const Survey *survey, const char *choice, uint32_t *index)
{
    size_t matches = 0;
    for (uint32_t i = 0; i < survey->count; i++) {
        if (is_chosen(&survey->devices[i], i, choice) && matches++ == 0) {
            *index = i;
        }
    }
    if (matches == 0 || (choice && matches > 1)) {
        return refuse_choice(survey, choice, matches);
    }
    if (!survey->devices[*index].has_statistics) {
        show_error("device %u, %s, gives no statistics", *index, survey->devices[*index].name);
        return advise_on_devices();
    }
    return true;
}

/* A vendor's whole prefix would also take in its other products' paths and licence keys. Those in
 * lower case are Mesa's driconf options. */
static bool steers_driver(const char *variable)
{
    static const char *const patterns[] = {
        "ACO_*",
        "RADV_*",
        "radv_*",
        "AMD_DEBUG",
        "AMD_FORCE_*",
        "ANV_*",
        "anv_*",
        "INTEL_DEBUG*",
        "INTEL_SIMD*",
        "INTEL_SHADER_*",
        "INTEL_STUB_GPU*",
        "INTEL_PRECISE_TRIG",
        "INTEL_FORCE_PROBE",
        "TU_DEBUG*",
        "IR3_*",
        "NVK_*",
        "NAK_*",
        "PANVK_*",
        "*_MESA_DEBUG",
        "V3D_DEBUG",
        "NIR_*",
        "MESA_VK_VERSION_OVERRIDE",
        "MESA_SPIRV_*",
        "DRIRC_CONFIGDIR",
        "VK_INSTANCE_LAYERS",
        "VK_LOADER_LAYERS_ENABLE",
    };
    char *name = allocated(strndup(variable, strcspn(variable, "=")));
    bool steers = false;
    for (size_t i = 0; !steers && i < COUNT_OF(patterns); i++) {
        steers = fnmatch(patterns[i], name, 0) == 0;
    }
    free(name);
    return steers;
}

char *driver_variables(void)
{
    VECTOR(const char *) found = {0};
    for (char **variable = environ; *variable; variable++) {
        if (steers_driver(*variable)) {
            VECTOR_PUSH(&found, *variable);
        }
    }
    sort_texts(found.items, found.count);
    char *text = text_printf("%s", "");
    for (size_t i = 0; i < found.count; i++) {
        append_item(&text, " ", "%s", found.items[i]);
    }
    free((void *)found.items);
    return text;
}
