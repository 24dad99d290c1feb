/* The sets of rows that totals are given for. An empty collection stands for the whole corpus, and
 * an empty variant for all of a target's. Groups are numbered from zero as they are first met. */
#ifndef REPORTS_GROUPS_H
#define REPORTS_GROUPS_H

#include "reports/table.h"

typedef struct {
    Name collection, target, variant;
} Group;

typedef struct {
    const char *collection, *target, *variant;
    bool redundant; /* it totals all variants, but there is just one, which has its own group */
} GroupNames;

typedef struct {
    Group group;
    size_t variant_count; /* of the named variants that it totals */
    bool has_own_rows;
} GroupEntry;

typedef struct {
    Interner numbers;
    VECTOR(GroupEntry) list;
} Groups;

typedef struct {
    size_t count;
    uint32_t numbers[4];
} Membership;

/* The group itself, and each wider one that holds it. */
Membership groups_holding(Groups *groups, Group group);
/* The numbers of all groups, the whole corpus first and then by name. The caller frees them. */
uint32_t *groups_in_order(const Groups *groups, const Catalog *catalog);
GroupNames group_names(const Groups *groups, uint32_t number, const Catalog *catalog);
void groups_free(Groups *groups);

#endif
