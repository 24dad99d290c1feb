/* Writes the model's machine code by hand, in a test that is a CODE_TEST. */
#ifndef TESTS_SUPPORT_MACHINE_CODE_H
#define TESTS_SUPPORT_MACHINE_CODE_H

#include "core/model/machine.h"
#include "tests/support/assertions.h"

/* The registers that a program starts with. PAIR has two slots. */
enum { A, B, C, PAIR, REGISTER_COUNT };

extern Program program;
extern const Operand one, input;

int start_program(void **state);
int free_program(void **state);
#define CODE_TEST(name) cmocka_unit_test_setup_teardown(name, start_program, free_program)

/* The first slot of a register. */
Operand reg(uint32_t index);
/* All of a new register. */
Operand fresh(uint8_t slots);

/* `second` may be absent. */
Instruction *add(Opcode opcode, Operand destination, Operand first, Operand second);
void move(Operand destination, Operand source);
/* A load, whose memory is constant or not; and a store, which keeps its data alive. */
void load(Operand destination, Operand address, bool is_constant);
void store(Operand data);

void next_block(void);
/* Ends the block with a predicated jump. */
void jump(Opcode opcode, Operand predicate, uint32_t target);

#endif
