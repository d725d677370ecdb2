/*
 * Included before each source file of a tool, so that harness.c can run its main again and again.
 */
#include <stdlib.h>
#include <sys/mman.h>
#include <unistd.h>

int tool_main(int argc, char **argv);
_Noreturn void tool_exit(int status);
void *tool_calloc(size_t count, size_t size);
void *tool_realloc(void *memory, size_t size);
void tool_free(void *memory);
void *tool_map(int fd, size_t size);
int tool_close(int fd);

#ifndef IS_HARNESS
#define main tool_main
#define exit tool_exit
#define calloc tool_calloc
#define realloc tool_realloc
#define free tool_free
#define mmap(address, size, protection, flags, fd, offset) tool_map(fd, size)
#define munmap(memory, size) tool_free(memory)
#define close tool_close
#endif
