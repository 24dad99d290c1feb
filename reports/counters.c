#include "reports/counters.h"

#include <string.h>

void counters_add(CounterList *list, const char *name, double value)
{
    const size_t name_size = strlen(name) + 1;
    char *end = VECTOR_RESERVE(list, sizeof value + name_size) + list->count;
    memcpy(end, &value, sizeof value);
    memcpy(end + sizeof value, name, name_size);
    list->count += sizeof value + name_size;
}

Counters counters_of(const CounterList *list)
{
    return (Counters){list->items, list->count};
}

bool counters_next(Counters *rest, Counter *counter)
{
    if (!rest->size) {
        return false;
    }
    memcpy(&counter->value, rest->bytes, sizeof counter->value);
    counter->name = rest->bytes + sizeof counter->value;
    const size_t size = sizeof counter->value + strlen(counter->name) + 1;
    *rest = (Counters){rest->bytes + size, rest->size - size};
    return true;
}
