/* The target `vulkan`: a real driver compiles each vertex, fragment and compute shader, and each
 * executable that it makes for that stage is a row of its own statistics. The driver is loaded only
 * in workers, and is never given what it has not said that it supports. */
#ifndef ANALYZER_VULKAN_ENGINE_H
#define ANALYZER_VULKAN_ENGINE_H

#include "analyzer/engine/engine.h"
#include "reports/run_writer.h"

/* `device` is as for survey_choose. With `keep_text`, results carry the driver's listings. False
 * after a message. */
bool vulkan_engine_new(Engine *engine, const char *device, bool keep_text);
/* Fills in the driver, the device and the variables, which last as long as the engine. */
void vulkan_engine_describe(const Engine *engine, RunInfo *info);

#endif
