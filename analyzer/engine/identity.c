#include "analyzer/engine/identity.h"

#include <errno.h>
#include <fcntl.h>
#include <fts.h>
#include <link.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <unistd.h>

#include "analyzer/base/message.h"
#include "analyzer/base/process.h"
#include "reports/text.h"

void identity_add(Identity *identity, const void *bytes, size_t size)
{
    const Identity both[] = {*identity, XXH3_128bits(bytes, size)};
    *identity = XXH3_128bits(both, sizeof both);
}

void identity_add_text(Identity *identity, const char *text)
{
    identity_add(identity, text, strlen(text));
}

/* They are summed, because the environment has no fixed order. */
void identity_add_variables(Identity *identity, const char *const *prefixes)
{
    Identity sum = {0};
    for (; *prefixes; prefixes++) {
        for (char **variable = environ; *variable; variable++) {
            if (starts_with(*variable, *prefixes)) {
                const Identity one = XXH3_128bits(*variable, strlen(*variable));
                sum = (Identity){sum.low64 + one.low64, sum.high64 + one.high64};
            }
        }
    }
    identity_add(identity, &sum, sizeof sum);
}

static bool lies_within(uint64_t offset, uint64_t length, size_t size)
{
    return offset <= size && length <= size - offset;
}

/* The build ID goes too, being a hash of the rest. */
static bool is_debug_section(const char *bytes, size_t size, uint64_t name_at)
{
    static const char id[] = ".note.gnu.build-id";
    return lies_within(name_at, sizeof id, size) &&
           (starts_with(bytes + name_at, ".debug_") || memcmp(bytes + name_at, id, sizeof id) == 0);
}

/* Adds what lies before and between an ELF file's debug sections, and returns where they end. */
static size_t add_up_to_debug_end(Identity *identity, const char *bytes, size_t size)
{
    const Elf64_Ehdr *header = (const void *)bytes;
    if (size < sizeof *header || memcmp(bytes, ELFMAG, SELFMAG) != 0 ||
        bytes[EI_CLASS] != ELFCLASS64 || header->e_shstrndx >= header->e_shnum ||
        header->e_shoff % _Alignof(Elf64_Shdr) != 0 ||
        !lies_within(header->e_shoff, header->e_shnum * sizeof(Elf64_Shdr), size)) {
        return 0;
    }
    const Elf64_Shdr *sections = (const void *)(bytes + header->e_shoff);
    size_t done = 0;
    for (const Elf64_Shdr *section = sections; section < sections + header->e_shnum; section++) {
        if (section->sh_offset >= done && lies_within(section->sh_offset, section->sh_size, size) &&
            is_debug_section(bytes, size,
                             sections[header->e_shstrndx].sh_offset + section->sh_name)) {
            identity_add(identity, bytes + done, section->sh_offset - done);
            done = section->sh_offset + section->sh_size;
        }
    }
    return done;
}

static bool cannot_identify(const char *path)
{
    return show_error("cannot read %s, on which cached results depend: %s", path, strerror(errno));
}

static bool add_file(Identity *identity, const char *path)
{
    const int file = open(path, O_RDONLY | O_CLOEXEC);
    if (file < 0) {
        return cannot_identify(path);
    }
    const size_t size = (size_t)lseek(file, 0, SEEK_END);
    char *bytes = size ? mmap(NULL, size, PROT_READ, MAP_PRIVATE, file, 0) : NULL;
    const bool mapped = bytes != MAP_FAILED || cannot_identify(path);
    close(file);
    if (mapped && bytes) {
        const size_t done = add_up_to_debug_end(identity, bytes, size);
        identity_add(identity, bytes + done, size - done);
        munmap(bytes, size);
    }
    identity_add(identity, &size, sizeof size);
    return mapped;
}

static int by_name(const FTSENT **left, const FTSENT **right)
{
    return strcmp((*left)->fts_name, (*right)->fts_name);
}

bool identity_add_path(Identity *identity, const char *path)
{
    char *roots[] = {text_printf("%s", path), NULL};
    FTS *walk = fts_open(roots, FTS_LOGICAL, by_name);
    bool added = walk || cannot_identify(path);
    for (FTSENT *found = NULL; added && (found = fts_read(walk));) {
        identity_add_text(identity, found->fts_level == FTS_ROOTLEVEL ? "" : found->fts_name);
        if (found->fts_info == FTS_F) {
            added = add_file(identity, found->fts_path);
        } else if (found->fts_info == FTS_NS || found->fts_info == FTS_DNR ||
                   found->fts_info == FTS_ERR) {
            errno = found->fts_errno;
            added = cannot_identify(found->fts_path);
        }
    }
    if (walk) {
        fts_close(walk);
    }
    free(roots[0]);
    return added;
}

/* The program itself has no name here, and the kernel's own library has no file. */
static int add_library(struct dl_phdr_info *library, size_t size, void *identity)
{
    (void)size;
    return strchr(library->dlpi_name, '/') && !add_file(identity, library->dlpi_name);
}

bool identity_add_process(Identity *identity)
{
    return add_file(identity, THIS_PROGRAM) && dl_iterate_phdr(add_library, identity) == 0;
}
