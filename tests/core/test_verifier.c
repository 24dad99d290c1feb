/* Each test breaks one promise of the IR in a sound module, as a faulty pass might. */
#include "tests/support/translation.h"

#include "core/ir/constant.h"
#include "core/ir/verify.h"
#include "core/spirv/binary.h"

typedef struct {
    Failure failure;
    Arena arena;
    Module *module;
    Node *branch, *sum, *exit, *store; /* the sum and the exit are in the branch's first arm */
} Subject;

static Node *find(const Region *region, Op op)
{
    Node *node = region->first;
    while (node->op != op) {
        node = node->next;
    }
    return node;
}

static int read_subject(void **state)
{
    const Assembled assembled = assemble_text(
        compute_shader("", "",
                       "%x = OpLoad %u32 %w0\n OpSelectionMerge %join None\n"
                       "OpBranchConditional %true %then %join\n"
                       "%then = OpLabel\n %sum = OpIAdd %u32 %x %c1\n OpBranch %join\n"
                       "%join = OpLabel\n %y = OpPhi %u32 %sum %then %x %entry\n OpStore %w1 %y"));
    Subject *subject = *state = test_calloc(1, sizeof *subject);
    arena_init(&subject->arena, MAX_MODULE_BYTES, &subject->failure);
    if (setjmp(subject->failure.boundary)) {
        return -1;
    }
    const Binary binary = spirv_scan(&subject->arena, assembled.words, assembled.size);
    subject->module = spirv_read(&subject->arena, &binary, binary.entries.items);
    const Region *body = subject->module->entry.function->body;
    subject->branch = find(body, OP_IF);
    subject->store = find(body, OP_STORE);
    subject->sum = find(ir_region(subject->branch, REGION_THEN), OP_ADD);
    subject->exit = subject->sum->next;
    return 0;
}

static int free_subject(void **state)
{
    Subject *subject = *state;
    arena_free(&subject->arena);
    test_free(subject);
    return 0;
}

static Compiled verify(Subject *subject, const char *pass)
{
    if (setjmp(subject->failure.boundary)) {
        return (Compiled){.outcome = subject->failure.outcome, .message = subject->failure.message};
    }
    ir_verify(subject->module, pass);
    return (Compiled){.outcome = OUTCOME_OK, .message = ""};
}

static void assert_caught(Subject *subject, const char *fault)
{
    assert_refused(verify(subject, "a pass"), OUTCOME_FAILED, fault);
}

static void blame_falls_on_the_pass_or_else_the_input(void **state)
{
    Subject *subject = *state;
    assert_int_equal(verify(subject, "tidy").outcome, OUTCOME_OK);
    subject->sum->count = 1;
    assert_refused(verify(subject, "tidy"), OUTCOME_FAILED, "after tidy");
    assert_refused(verify(subject, NULL), OUTCOME_INVALID, "too few operands");
}

static void a_use_needs_a_dominating_definition(void **state)
{
    Subject *subject = *state;
    subject->store->args[1] = subject->sum;
    assert_caught(subject, "does not dominate");
    subject->store->args[1] = ir_u32(subject->module, 0);
    subject->sum->args[0] = subject->sum;
    assert_caught(subject, "does not dominate");
}

static void removed_and_replaced_values_have_no_uses(void **state)
{
    Subject *subject = *state;
    subject->sum->replacement = subject->sum->args[0];
    assert_caught(subject, "not a value");
    subject->sum->replacement = NULL;
    ir_remove(subject->sum);
    assert_caught(subject, "does not dominate");
}

static void types_must_fit(void **state)
{
    Subject *subject = *state;
    Node *truth = ir_bool(subject->module, true);
    subject->store->args[1] = truth;
    assert_caught(subject, "store");
    subject->exit->args[0] = truth;
    assert_caught(subject, "a phi lacks a value of its type");
    subject->sum->args[1] = truth;
    assert_caught(subject, "wrong type");
}

static void an_exit_names_a_label_around_it(void **state)
{
    Subject *subject = *state;
    subject->exit->target = &ir_region(subject->branch, REGION_ELSE)->start;
    assert_caught(subject, "not structured");
}

static void a_region_is_linked_and_ends(void **state)
{
    Subject *subject = *state;
    subject->store->prev = NULL;
    assert_caught(subject, "wrongly linked");
    ir_remove(subject->exit);
    assert_caught(subject, "out of place");
    ir_remove(subject->sum);
    assert_caught(subject, "a region is empty");
}

#define SUBJECT_TEST(test) cmocka_unit_test_setup_teardown(test, read_subject, free_subject)

int main(void)
{
    const struct CMUnitTest tests[] = {
        SUBJECT_TEST(blame_falls_on_the_pass_or_else_the_input),
        SUBJECT_TEST(a_use_needs_a_dominating_definition),
        SUBJECT_TEST(removed_and_replaced_values_have_no_uses),
        SUBJECT_TEST(types_must_fit),
        SUBJECT_TEST(an_exit_names_a_label_around_it),
        SUBJECT_TEST(a_region_is_linked_and_ends),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
