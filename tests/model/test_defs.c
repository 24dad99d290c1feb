/* Def analysis and dead-code removal, on machine code written by hand. */
#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>

#include <cmocka.h>

#include "core/model/machine.h"

enum { A, B, C, PAIR, REGISTER_COUNT };

static Failure failure;
static Arena arena;
static Program program;

static const Operand one = {.file = FILE_IMMEDIATE, .bytes = 4, .slots = 1, .bits = 1};
static const Operand input = {.file = FILE_PAYLOAD, .bytes = 4, .slots = 1};

static int start_program(void **state)
{
    (void)state;
    arena_init(&arena, (size_t)16 << 20, &failure);
    program = (Program){.arena = &arena};
    LIST_PUSH(&arena, &program.blocks, ((Block){0}));
    for (uint32_t i = 0; i < REGISTER_COUNT; i++) {
        LIST_PUSH(&arena, &program.registers, ((Register){.slots = i == PAIR ? 2 : 1}));
    }
    return 0;
}

static int free_program(void **state)
{
    (void)state;
    arena_free(&arena);
    return 0;
}

static Operand reg(uint32_t index)
{
    return (Operand){.file = FILE_VIRTUAL, .bytes = 4, .slots = 1, .index = index};
}

static Instruction *add(Opcode opcode, Operand destination, Operand first, Operand second)
{
    const Operand sources[] = {first, second};
    const Instruction instruction = {
        .opcode = (uint8_t)opcode,
        .count = second.file == FILE_NONE ? 1 : 2,
        .destination = destination,
        .sources = arena_copy(&arena, sources, sizeof sources, sizeof sources),
    };
    LIST_PUSH(&arena, &program.code, instruction);
    program.blocks.items[program.blocks.count - 1].end = program.code.count;
    return &program.code.items[program.code.count - 1];
}

static void move(Operand destination, Operand source)
{
    add(M_MOV, destination, source, (Operand){0});
}

static void next_block(void)
{
    LIST_PUSH(&arena, &program.blocks, ((Block){program.code.count, .end = program.code.count}));
}

static void jump(Opcode opcode, Operand predicate, uint32_t target)
{
    Instruction *instruction = add(opcode, (Operand){0}, predicate, (Operand){0});
    instruction->predicated = true;
    instruction->target = target;
    next_block();
}

/* `expected` has a letter for each register: S for SSA, n for not, and - for unused. */
static void assert_defs(const char *expected)
{
    machine_link(&program);
    machine_find_defs(&program);
    char found[REGISTER_COUNT + 1] = "";
    for (uint32_t i = 0; i < REGISTER_COUNT; i++) {
        const Register *analysed = &program.registers.items[i];
        found[i] = "-nS"[analysed->is_used + analysed->is_ssa];
    }
    assert_string_equal(found, expected);
}

static void whole_writes_of_fixed_sources_are_ssa(void **state)
{
    (void)state;
    Operand pair = reg(PAIR);
    pair.slots = 2;
    add(M_ADD, reg(A), input, one);
    add(M_SEL, reg(B), reg(A), (Operand){.file = FILE_UNIFORM});
    add(M_GATHER, pair, reg(A), reg(B));
    assert_defs("SS-S");
}

static void a_partial_write_is_not(void **state)
{
    (void)state;
    move(reg(PAIR), one);
    move(reg(A), reg(PAIR));
    assert_defs("n--n");
}

static void a_predicated_write_is_not(void **state)
{
    (void)state;
    add(M_CMP, reg(A), input, one);
    add(M_MOV, reg(B), one, reg(A))->predicated = true;
    assert_defs("Sn--");
}

static void two_writes_spoil_even_what_was_read_between_them(void **state)
{
    (void)state;
    move(reg(A), one);
    move(reg(B), reg(A));
    move(reg(C), reg(B));
    move(reg(A), input);
    assert_defs("nnn-");
}

static void a_write_must_dominate_every_read(void **state)
{
    (void)state;
    move(reg(C), input);
    jump(M_IF, reg(C), 2);
    move(reg(A), reg(C));
    next_block();
    move(reg(B), reg(A));
    assert_defs("nnS-");
}

static void a_read_before_the_write_is_not_dominated(void **state)
{
    (void)state;
    move(reg(B), reg(A));
    move(reg(A), one);
    add(M_ADD, reg(C), reg(C), one);
    assert_defs("nnn-");
}

static void a_write_in_a_loop_dominates_what_follows_its_only_exit(void **state)
{
    (void)state;
    next_block();
    move(reg(A), input);
    jump(M_BREAK, reg(A), 3);
    move(reg(B), input);
    jump(M_WHILE, reg(B), 1);
    add(M_ADD, reg(C), reg(A), reg(B));
    assert_defs("Snn-");
}

static void a_value_derived_from_a_loop_variable_is_not(void **state)
{
    (void)state;
    move(reg(A), one);
    next_block();
    add(M_MUL, reg(B), reg(A), input);
    add(M_ADD, reg(C), input, one);
    add(M_ADD, reg(A), reg(A), reg(C));
    jump(M_WHILE, reg(B), 1);
    assert_defs("nnS-");
}

static void dead_code_goes_even_if_it_feeds_itself(void **state)
{
    (void)state;
    move(reg(A), one);
    move(reg(B), one);
    next_block();
    add(M_ADD, reg(A), reg(A), one);
    add(M_ADD, reg(B), reg(B), one);
    jump(M_WHILE, reg(B), 1);
    machine_remove_dead_code(&program);
    assert_int_equal(program.code.count, 3);
    assert_int_equal(program.blocks.items[1].first, 1);
    assert_defs("-n--");
}

#define TEST(name) cmocka_unit_test_setup_teardown(name, start_program, free_program)

int main(void)
{
    const struct CMUnitTest tests[] = {
        TEST(whole_writes_of_fixed_sources_are_ssa),
        TEST(a_partial_write_is_not),
        TEST(a_predicated_write_is_not),
        TEST(two_writes_spoil_even_what_was_read_between_them),
        TEST(a_write_must_dominate_every_read),
        TEST(a_read_before_the_write_is_not_dominated),
        TEST(a_write_in_a_loop_dominates_what_follows_its_only_exit),
        TEST(a_value_derived_from_a_loop_variable_is_not),
        TEST(dead_code_goes_even_if_it_feeds_itself),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
