/* The machine's Vulkan devices, found by a child process, so that the caller never loads a driver
 * and may go on to fork workers. Whatever fails has said why. */
#ifndef ANALYZER_VULKAN_SURVEY_H
#define ANALYZER_VULKAN_SURVEY_H

#include "analyzer/engine/identity.h"
#include "analyzer/vulkan/device.h"

typedef struct {
    char name[VK_MAX_PHYSICAL_DEVICE_NAME_SIZE];
    char driver[VK_MAX_DRIVER_NAME_SIZE + VK_MAX_DRIVER_INFO_SIZE]; /* its name and version */
    char build[2 * VK_UUID_SIZE + 1]; /* pipelineCacheUUID, which changes with the compiler */
    uint32_t api_version;
    bool has_statistics;
} DeviceInfo;

typedef struct {
    DeviceInfo devices[MAX_DEVICES];
    uint32_t count;
} Survey;

/* Finds at least one device. It first sets the variables that turn off drivers' disk caches and
 * implicit layers, for this process and all that it starts. `identity`, if not NULL, takes in the
 * drivers' libraries. */
bool survey_devices(Survey *survey, Identity *identity);
/* `choice` is a number or a part of a name. NULL takes the first device that gives statistics. */
bool survey_choose(const Survey *survey, const char *choice, uint32_t *index);

DeviceInfo device_info(const Device *device);

/* The variables that are set and steer a driver's compiler, as NAME=VALUE in order of name, with
 * spaces between. The caller frees it. */
char *driver_variables(void);

#endif
