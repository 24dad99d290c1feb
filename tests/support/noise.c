#include "tests/support/noise.h"

#include <math.h>
#include <stdlib.h>

void noise_seed(long seed)
{
    srand48(seed);
}

double noise_uniform(void)
{
    return drand48();
}

double noise_normal(void)
{
    const double radius = sqrt(-2 * log(1 - noise_uniform()));
    return radius * cos(2 * M_PI * noise_uniform());
}
