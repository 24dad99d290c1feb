/* A Fossilize archive, which arrives a few bytes at a time. */
#include <string.h>

#include "analyzer/corpus/fossilize.h"
#include "core/shaderstat.h"
#include "tests/fuzz/fuzz.h"

enum { PIECE_BYTES = 97 };

typedef struct {
    const uint8_t *next;
    size_t left;
} Source;

static ssize_t read_piece(void *context, void *into, size_t room)
{
    Source *source = context;
    size_t size = source->left < PIECE_BYTES ? source->left : PIECE_BYTES;
    size = size < room ? size : room;
    memcpy(into, source->next, size);
    source->next += size;
    source->left -= size;
    return (ssize_t)size;
}

static bool take(void *context, uint64_t hash, const Buffer *module, const Verdict *refusal)
{
    (void)context;
    (void)hash;
    promise(refusal ? *refusal->message != '\0'
                    : module->size <= MAX_MODULE_BYTES && module->size <= module->capacity,
            "a module has the wrong size, or a refusal no message");
    return true;
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    Source source = {data, size};
    Buffer start = {0};
    const bool read = fossilize_read(&(FossilizeStream){.label = "input",
                                                        .start = &start,
                                                        .expansion = &(Expansion){.stored = size},
                                                        .read_some = read_piece,
                                                        .source = &source,
                                                        .take = take});
    promise(!read || source.left == 0, "an archive was accepted before its end");
    buffer_free(&start);
    return 0;
}
