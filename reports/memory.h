/* Heap memory for reports. Running out ends the program with exit code 2 and a message, because a
 * report that lacks some of its rows would be a wrong one. */
#ifndef REPORTS_MEMORY_H
#define REPORTS_MEMORY_H

/* Returns what an allocating call returned, unless that is NULL. */
void *allocated(void *memory) __attribute__((returns_nonnull));

#endif
