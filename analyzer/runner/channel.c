#include "analyzer/runner/channel.h"

#include <errno.h>
#include <sys/mman.h>
#include <sys/socket.h>
#include <unistd.h>

void channel_publish(Channel *channel, const Position *position)
{
    channel->positions[(atomic_load(&channel->serial) + 1) % 2] = *position;
    atomic_fetch_add(&channel->serial, 1);
}

size_t channel_position(const Channel *channel, Position *position)
{
    for (;;) {
        const size_t serial = atomic_load(&channel->serial);
        *position = channel->positions[serial % 2];
        atomic_thread_fence(memory_order_acquire);
        if (atomic_load(&channel->serial) == serial) {
            return serial;
        }
    }
}

bool shared_data_map(SharedData *data, size_t size)
{
    if (size <= data->mapped) {
        return true;
    }
    void *bytes = data->bytes
                      ? mremap(data->bytes, data->mapped, size, MREMAP_MAYMOVE)
                      : mmap(NULL, size, PROT_READ | PROT_WRITE, MAP_SHARED, data->descriptor, 0);
    if (bytes == MAP_FAILED) {
        return false;
    }
    data->bytes = bytes;
    data->mapped = size;
    return true;
}

/* A full socket already holds a ring, and a closed one is noticed by reading it. */
void ring(int socket)
{
    send(socket, "", 1, MSG_DONTWAIT | MSG_NOSIGNAL);
}

bool await_ring(int socket)
{
    char rings[BATCH_ITEMS];
    return TEMP_FAILURE_RETRY(read(socket, rings, sizeof rings)) > 0;
}
