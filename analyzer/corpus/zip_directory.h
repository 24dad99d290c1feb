/* The checksums of a zip file cover only its members' contents. Each name is stored twice, though,
 * and libarchive reads just one of them, so damage could rename a shader or hide it. */
#ifndef ANALYZER_CORPUS_ZIP_DIRECTORY_H
#define ANALYZER_CORPUS_ZIP_DIRECTORY_H

#include <stdbool.h>
#include <stdint.h>

/* Whether the directory lists that many members, each under the name in its own header. */
bool zip_directory_agrees(int descriptor, uint64_t file_size, uint64_t members);

#endif
