#include "core/model/listing.h"

#include <inttypes.h>

#include "core/ir/constant.h"
#include "core/model/liveness.h"

#define MAX_INDENTED_LEVELS 16

static void list_immediate(Text *text, Operand operand)
{
    const Type type = {.bits = operand.bytes * 8U};
    const Node constant = {.type = &type, .bits = operand.bits};
    if (operand.kind == DATA_FLOAT) {
        text_format(text, "%.*g", operand.bytes == 8 ? 17 : 9, ir_float_value(&constant));
    } else if (operand.kind == DATA_SIGNED) {
        text_add_signed(text, ir_signed_value(&constant));
    } else {
        text_format(text, operand.bits > UINT16_MAX ? "0x%" PRIx64 : "%" PRIu64, operand.bits);
    }
}

static void list_operand(const Program *program, Text *text, Operand operand)
{
    if (operand.file == FILE_NONE) {
        text_add_char(text, '_');
        return;
    }
    text_add(text, operand.negate ? "-" : "");
    text_add(text, operand.absolute ? "|" : "");
    if (operand.file == FILE_IMMEDIATE) {
        list_immediate(text, operand);
    } else {
        const bool is_virtual = operand.file == FILE_VIRTUAL;
        const bool is_ssa = is_virtual && program->registers.items[operand.index].is_ssa;
        text_add(text, is_ssa ? "%" : is_virtual ? "v" : operand.file == FILE_PAYLOAD ? "p" : "u");
        text_add_unsigned(text, operand.index);
        if (operand.offset) {
            text_format(text, "+%" PRIu32, operand.offset);
        }
    }
    text_add(text, operand.absolute ? "|" : "");
    if (operand.slots * SLOT_BYTES > operand.bytes && operand.slots > 1) {
        text_format(text, ":x%d", operand.slots);
    } else {
        text_format(text, ":%c%d", "uif"[operand.kind], operand.bytes * 8);
    }
}

static void list_mnemonic(Text *text, const Instruction *instruction)
{
    static const char *const conditions[] = {"", "lt",  "eq",  "le",  "gt",  "ne",  "ge",  "",
                                             "", "ult", "ueq", "ule", "ugt", "une", "uge", ""};
    text_add(text, opcode_info[instruction->opcode].mnemonic);
    text_add(text, instruction->saturate ? ".sat" : "");
    if (instruction->opcode == M_CMP) {
        text_format(text, ".%s", conditions[instruction->condition]);
    }
    if (machine_has_message(instruction)) {
        const Message *message = instruction->message;
        text_format(text, ".%s", op_name(message->op).text);
        if (message->component_bytes) {
            text_format(text, ".%s", space_name(message->space));
        }
        if (message->mask) {
            text_format(text, ".0x%" PRIx32, message->mask);
        }
    }
}

static void list_instruction(const Program *program, Text *text, const Instruction *instruction)
{
    const uint32_t count = instruction->count - instruction->predicated;
    if (instruction->predicated) {
        Operand predicate = instruction->sources[count];
        text_add(text, predicate.negate ? "(!" : "(");
        predicate.negate = false;
        list_operand(program, text, predicate);
        text_add(text, ") ");
    }
    if (instruction->destination.file != FILE_NONE) {
        list_operand(program, text, instruction->destination);
        text_add(text, " = ");
    }
    list_mnemonic(text, instruction);
    for (uint32_t i = 0; i < count; i++) {
        text_add(text, i ? ", " : " ");
        list_operand(program, text, instruction->sources[i]);
    }
    if (machine_is(instruction, JUMPS) && instruction->opcode != M_HALT) {
        text_format(text, " b%" PRIu32, instruction->target);
    } else if (instruction->opcode == M_SPILL || instruction->opcode == M_FILL) {
        text_format(text, "%s[%" PRIu32 "]", count ? ", " : " ", instruction->target);
    }
}

static void list_seat(Text *text, const Allocation *allocation, Operand destination)
{
    if (allocation && destination.file == FILE_VIRTUAL) {
        text_format(text, "  ; r%" PRIu32,
                    seat_of(allocation->virtuals, destination, allocation->width));
    }
}

void machine_list(const Program *program, const Allocation *allocation, Text *text)
{
    const Liveness liveness =
        allocation ? (Liveness){0} : machine_find_liveness(program, NARROWEST_WIDTH);
    uint32_t depth = 0;
    for (uint32_t b = 0; b < program->blocks.count; b++) {
        const Block *block = &program->blocks.items[b];
        text_format(text, "b%" PRIu32 ":\n", b);
        for (uint32_t i = block->first; i < block->end; i++) {
            const Instruction *instruction = &program->code.items[i];
            const Opcode opcode = instruction->opcode;
            depth -= opcode == M_ELSE || opcode == M_ENDIF || opcode == M_WHILE;
            text_format(text, "%4" PRIu32,
                        allocation ? allocation->pressure[i] : pressure_at(&liveness, i));
            text_add_spaces(
                text, 2 + 2 * (size_t)(depth < MAX_INDENTED_LEVELS ? depth : MAX_INDENTED_LEVELS));
            list_instruction(program, text, instruction);
            list_seat(text, allocation, instruction->destination);
            text_add_char(text, '\n');
            depth += opcode == M_IF || opcode == M_ELSE || opcode == M_DO;
        }
    }
}
