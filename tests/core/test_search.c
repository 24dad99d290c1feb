/* A search that missed a node would make a pass skip it without a word. */
#include "core/ir/dead_code.h"
#include "core/ir/rewrite.h"
#include "tests/support/assertions.h"

static Failure failure;
static Arena arena;

static Builder new_function(Module *module)
{
    Function *function = ir_new_function(module, NULL, module->void_type);
    LIST_PUSH(module->arena, &module->functions, function);
    const Builder end = {module, function, function->body, NULL};
    build(&end, OP_RETURN, module->void_type, 0, NULL);
    return builder_at_start(module, function);
}

static Builder new_module(void)
{
    arena_reset(&arena);
    return new_function(ir_new_module(&arena));
}

static uint32_t count_of(const Builder *builder, OpSet ops)
{
    NodeSearch search;
    ir_start_search(&search, builder->module, ops);
    ir_search(&search, builder->function);
    return search.count;
}

static Node *build_not(const Builder *builder, Node *value)
{
    return BUILD(builder, OP_NOT, value->type, value);
}

static void search_follows_changes(void **state)
{
    (void)state;
    const Builder builder = new_module();
    assert_int_equal(count_of(&builder, OPS(OP_RETURN, OP_NOT)), 1);
    Node *node = build_not(&builder, ir_u32(builder.module, 1));
    assert_int_equal(count_of(&builder, OPS(OP_NOT)), 1);
    ir_set_op(builder.module, node, OP_NEGATE);
    assert_int_equal(count_of(&builder, OPS(OP_NOT)), 0);
    assert_int_equal(count_of(&builder, OPS_AND(OP_SIGNED, OP_NOT)), 1);
    ir_remove(node);
    assert_int_equal(count_of(&builder, OPS(OP_NEGATE)), 0);
}

static void construct_brings_its_nodes(void **state)
{
    (void)state;
    const Builder first = new_module();
    Builder body;
    Node *index = build_counted_loop(&first, 4, &body);
    build_not(&body, index);
    const Builder second = new_function(first.module);
    assert_int_equal(count_of(&second, OPS(OP_RETURN, OP_NOT)), 1);
    ir_move_nodes(first.region->first, first.before, second.region, second.before);
    assert_int_equal(count_of(&first, OPS(OP_NOT, OP_IF)), 0);
    assert_int_equal(count_of(&second, OPS(OP_NOT, OP_IF)), 2);
    assert_true(ir_may_hold(second.function, OP_PHI));
}

static Node *take_operand(const Builder *builder, Node *node, void *context)
{
    (void)builder;
    (void)context;
    return node->args[0];
}

static void other_ops_get_new_operands(void **state)
{
    (void)state;
    const Builder builder = new_module();
    Node *one = ir_u32(builder.module, 1);
    Node *sum = BUILD(&builder, OP_ADD, one->type, one, build_not(&builder, one));
    Node *last = BUILD(&builder, OP_NEGATE, one->type, build_not(&builder, sum));
    ir_rewrite_ops(builder.module, OPS(OP_NOT), take_operand, NULL);
    assert_ptr_equal(sum->args[1], one);
    assert_ptr_equal(last->args[0], sum);
}

static void index_after_dead_code(void **state)
{
    (void)state;
    const Builder builder = new_module();
    Module *module = builder.module;
    Node *variable = ir_new_local(module, builder.function, type_u32(module), NULL);
    const Node *branch = build_if(&builder, ir_bool(module, true));
    const Builder arm = builder_before(&builder, ir_region(branch, REGION_THEN)->first);
    build_not(&arm, ir_u32(module, 1));
    const Node *store = build_store(&builder, variable, ir_u32(module, 2));
    ir_remove_dead_code(module);
    const NodeIndex *index = ir_index(module, builder.function);
    assert_int_equal(index->count, 2);
    assert_ptr_equal(index->nodes[0], store);
    assert_int_equal(index->ops[1], OP_RETURN);
}

/* The search takes 64 nodes at a time. */
static void search_finds_nodes_at_every_position(void **state)
{
    (void)state;
    const Builder builder = new_module();
    NodeSearch search;
    ir_start_search(&search, builder.module, OPS(OP_NEGATE));
    Node *value = ir_u32(builder.module, 1);
    for (uint32_t count = 1; count <= 200; count++) {
        value = BUILD(&builder, count % 3 == 1 ? OP_NEGATE : OP_NOT, value->type, value);
        ir_search(&search, builder.function);
        assert_int_equal(search.count, (count + 2) / 3);
        assert_true((search.items[search.count - 1] == value) == (value->op == OP_NEGATE));
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(search_follows_changes),
        cmocka_unit_test(construct_brings_its_nodes),
        cmocka_unit_test(other_ops_get_new_operands),
        cmocka_unit_test(index_after_dead_code),
        cmocka_unit_test(search_finds_nodes_at_every_position),
    };
    arena_init(&arena, (size_t)1 << 24, &failure);
    const int failed = cmocka_run_group_tests(tests, NULL, NULL);
    arena_free(&arena);
    return failed;
}
