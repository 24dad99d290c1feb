/* Mesa's names for shader stages, and the ones that run files use. */
#ifndef REPORTS_MESA_NAMES_H
#define REPORTS_MESA_NAMES_H

/* "fragment" for "fs", "ps", "frag" or "mesa_shader_fragment". The argument is in lower_snake_case,
 * and a name that is not known comes back, less Mesa's prefix. */
const char *stage_from_mesa(const char *name);
/* "FS" for "fragment". A stage that Mesa does not abbreviate comes back as it is. */
const char *stage_for_mesa(const char *stage);

#endif
