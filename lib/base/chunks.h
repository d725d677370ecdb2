/* Output made by several threads, and written in order. */
#ifndef BASE_CHUNKS_H
#define BASE_CHUNKS_H

#include "base/buf.h"

enum { CHUNK_THREADS = 4 };

/* Returns the text of one chunk, which may live in the state of the thread that made it. */
typedef Str ChunkMaker(void *state, size_t chunk);

/* Writes COUNT chunks to FD. Each thread has its own of the CHUNK_THREADS STATES. */
void write_chunks(int fd, const char *name, size_t count, ChunkMaker *make, void *const *states);

#endif
