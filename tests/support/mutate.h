/* Seeded damage to a SPIR-V module. Random bytes are nearly always refused at once; other ids,
 * nearby values and instructions in other places get further. */
#ifndef TESTS_SUPPORT_MUTATE_H
#define TESTS_SUPPORT_MUTATE_H

#include <stddef.h>
#include <stdint.h>

/* The seed is that of nrand48. */
uint32_t random_below(unsigned short *seed, size_t limit);

/* Each needs more words than a header. */
void mutate_word(uint32_t *words, size_t count, unsigned short *seed);
/* Removes, moves or repeats one, or gives it the opcode or an operand of another. Returns the new
 * count, which is at most `room`. */
size_t mutate_instruction(uint32_t *words, size_t count, size_t room, unsigned short *seed);

#endif
