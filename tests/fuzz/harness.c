/*
 * Runs one tool under libFuzzer. Each input is written to the file "input", and the tool is run
 * with each list of arguments in FUZZ_ARGS: lists end with a semicolon, and words with a space.
 * Tools exit on bad input and do not free what lives until then, so that is undone here.
 */
#define IS_HARNESS
#include "redirect.h"

#include <fcntl.h>
#include <setjmp.h>
#include <stdint.h>
#include <stdio.h>
#include <string.h>

enum { MAX_WORDS = 32, MAX_OPEN_FILES = 16, MAX_BYTES = 1 << 28 };

/* Each allocation of the tool is on a ring, through this header before it. */
typedef struct Block {
	struct Block *previous, *next;
} Block;

static Block ring = {&ring, &ring};
static jmp_buf on_exit_call;

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

void
tool_exit(int status)
{
	if (status > 1) /* the arguments are wrong, so nothing would be tested */
		abort();
	longjmp(on_exit_call, 1);
}

static Block *
take_off_ring(void *memory)
{
	if (!memory)
		return NULL;
	Block *block = (Block *)memory - 1;
	block->previous->next = block->next;
	block->next->previous = block->previous;
	return block;
}

void *
tool_realloc(void *memory, size_t size)
{
	if (size > MAX_BYTES)
		return NULL;
	Block *block = realloc(take_off_ring(memory), sizeof *block + size);
	if (!block)
		abort();
	*block = (Block){&ring, ring.next};
	ring.next = ring.next->previous = block;
	return block + 1;
}

void *
tool_calloc(size_t count, size_t size)
{
	void *memory = count > MAX_BYTES / size ? NULL : tool_realloc(NULL, count * size);
	return memory ? memset(memory, 0, count * size) : NULL;
}

void
tool_free(void *memory)
{
	free(take_off_ring(memory));
}

/* On the heap, a read past the end is caught. */
void *
tool_map(int fd, size_t size)
{
	void *memory = tool_realloc(NULL, size);
	return pread(fd, memory, size, 0) < 0 ? MAP_FAILED : memory;
}

int
tool_close(int fd)
{
	return fd == STDOUT_FILENO ? 0 : close(fd);
}

static void
run_tool(char *arguments)
{
	char name[] = "tool";
	char *words[MAX_WORDS] = {name};
	int count = 1;
	for (char *rest, *word = strtok_r(arguments, " ", &rest); word;
	     word = strtok_r(NULL, " ", &rest))
		words[count++] = word;
	int first_free = dup(STDOUT_FILENO);
	optind = 0; /* not 1, so that getopt also forgets its place within a word */
	if (getopt(1, words, "") != -1)
		abort();
	if (!setjmp(on_exit_call))
		tool_main(count, words);
	for (int fd = first_free; fd < first_free + MAX_OPEN_FILES; fd++)
		close(fd);
	while (ring.next != &ring)
		tool_free(ring.next + 1);
}

int
LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
	int fd = open("input", O_WRONLY | O_CREAT, 0600);
	if (fd < 0 || write(fd, data, size) < 0 || ftruncate(fd, (off_t)size) != 0 || close(fd) != 0)
		abort();
	char lists[1024];
	snprintf(lists, sizeof lists, "%s", getenv("FUZZ_ARGS"));
	for (char *rest, *list = strtok_r(lists, ";", &rest); list; list = strtok_r(NULL, ";", &rest))
		run_tool(list);
	return 0;
}
