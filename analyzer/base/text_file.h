/* Small text files that people write, read the same whatever their editor does about line ends and
 * a byte-order mark. */
#ifndef ANALYZER_BASE_TEXT_FILE_H
#define ANALYZER_BASE_TEXT_FILE_H

/* The whole text, for the caller to free. NULL after a message. */
char *read_text_file(const char *path);
/* Cuts the next line out of `*rest`, which becomes NULL after the last. */
char *next_line(char **rest);

#endif
