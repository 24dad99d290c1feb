/* Seeded noise that is the same on every machine. */
#ifndef TESTS_SUPPORT_NOISE_H
#define TESTS_SUPPORT_NOISE_H

void noise_seed(long seed);
/* From 0 up to 1. */
double noise_uniform(void);
/* With mean 0 and standard deviation 1. */
double noise_normal(void);

#endif
