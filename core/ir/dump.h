/* The IR as text, for people and tests. Nothing reads it back. */
#ifndef CORE_IR_DUMP_H
#define CORE_IR_DUMP_H

#include "core/base/text.h"
#include "core/ir/ir.h"

void ir_dump(const Module *module, Text *text);

/* A type on one line. A struct appears by its name. */
void ir_dump_type(const Type *type, Text *text);

#endif
