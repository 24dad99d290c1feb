#include "reports/groups.h"

#include <stdlib.h>

static uint32_t group_number(Groups *groups, Group group)
{
    const uint32_t number = intern(&groups->numbers, &group, sizeof group);
    if (number == groups->list.count) {
        VECTOR_PUSH(&groups->list, (GroupEntry){.group = group});
    }
    return number;
}

static void join_with_all_variants(Groups *groups, Group group, Membership *membership)
{
    const uint32_t own = group_number(groups, group);
    const bool is_first_row = !groups->list.items[own].has_own_rows;
    groups->list.items[own].has_own_rows = true;
    membership->numbers[membership->count++] = own;
    if (group.variant != EMPTY_NAME) {
        group.variant = EMPTY_NAME;
        const uint32_t all = group_number(groups, group);
        groups->list.items[all].variant_count += is_first_row;
        membership->numbers[membership->count++] = all;
    }
}

Membership groups_holding(Groups *groups, Group group)
{
    Membership membership = {0};
    join_with_all_variants(groups, group, &membership);
    if (group.collection != EMPTY_NAME) {
        group.collection = EMPTY_NAME;
        join_with_all_variants(groups, group, &membership);
    }
    return membership;
}

typedef struct {
    const GroupEntry *groups;
    const Catalog *catalog;
} Sorting;

static int group_order(const void *first, const void *second, void *context)
{
    const Sorting *sorting = context;
    const Group a = sorting->groups[*(const uint32_t *)first].group;
    const Group b = sorting->groups[*(const uint32_t *)second].group;
    int order = name_order(sorting->catalog, a.collection, b.collection);
    order = order ? order : name_order(sorting->catalog, a.target, b.target);
    return order ? order : name_order(sorting->catalog, a.variant, b.variant);
}

uint32_t *groups_in_order(const Groups *groups, const Catalog *catalog)
{
    VECTOR(uint32_t) numbers = {0};
    for (uint32_t i = 0; i < groups->list.count; i++) {
        VECTOR_PUSH(&numbers, i);
    }
    Sorting sorting = {groups->list.items, catalog};
    VECTOR_SORT(&numbers, group_order, &sorting);
    return numbers.items;
}

GroupNames group_names(const Groups *groups, uint32_t number, const Catalog *catalog)
{
    const GroupEntry *entry = &groups->list.items[number];
    const Group group = entry->group;
    return (GroupNames){name_text(catalog, group.collection), name_text(catalog, group.target),
                        name_text(catalog, group.variant),
                        entry->variant_count == 1 && !entry->has_own_rows};
}

void groups_free(Groups *groups)
{
    interner_free(&groups->numbers);
    free(groups->list.items);
}
