#include "analyzer/base/text_file.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "analyzer/base/message.h"
#include "reports/text.h"

char *read_text_file(const char *path)
{
    FILE *file = fopen(path, "re");
    if (!file) {
        cannot_read(path);
        return NULL;
    }
    char *bytes = NULL;
    const ssize_t size = getdelim(&bytes, &(size_t){0}, '\0', file);
    char *text = NULL;
    if (ferror(file)) {
        cannot_read(path);
    } else if (size > 0 && bytes[size - 1] == '\0') {
        show_error("%s is not UTF-8 text: it holds NUL bytes, so it is binary or UTF-16", path);
    } else {
        text = allocated(strdup(size > 0 ? bytes + byte_order_mark_length(bytes) : ""));
    }
    free(bytes);
    fclose(file);
    return text;
}

char *next_line(char **rest)
{
    char *line = *rest;
    char *end = line + strcspn(line, "\r\n");
    *rest = *end ? end + (end[0] == '\r' && end[1] == '\n' ? 2 : 1) : NULL;
    *end = '\0';
    return line;
}
