#include <stdlib.h>

#include "analyzer/cli/commands.h"
#include "analyzer/vulkan/survey.h"
#include "reports/spelling.h"
#include "reports/text.h"

static void print_device(const DeviceInfo *device, uint32_t index)
{
    char *line =
        text_printf("%-8u%-12s%u.%-6u%s; %s", index, device->has_statistics ? "yes" : "no",
                    VK_API_VERSION_MAJOR(device->api_version),
                    VK_API_VERSION_MINOR(device->api_version), device->name, device->driver);
    char *shown = spell_for_terminal(line);
    puts(shown);
    free(shown);
    free(line);
}

static ExitCode list_devices(const Arguments *arguments)
{
    (void)arguments;
    Survey survey;
    if (!survey_devices(&survey, NULL)) {
        return EXIT_ERROR;
    }
    puts("device  statistics  vulkan  name and driver");
    for (uint32_t i = 0; i < survey.count; i++) {
        print_device(&survey.devices[i], i);
    }
    fflush(stdout);
    uint32_t chosen = 0;
    return survey_choose(&survey, NULL, &chosen) ? EXIT_DONE : EXIT_ERROR;
}

const Command DEVICES_COMMAND = {
    .name = "devices",
    .usage = "",
    .summary = "List the Vulkan devices, and say which give statistics",
    .details =
        "'run --target vulkan' takes the first that gives statistics, or the one that\n"
        "--device names. If none gives them, this exits with 2. Mesa's RADV needs no GPU:\n\n"
        "Example: RADV_FORCE_FAMILY=navi21 shaderstat devices\n",
    .run = list_devices,
};
