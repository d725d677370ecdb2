#include "base/mem.h"

#include <stdint.h>
#include <stdlib.h>
#include <string.h>

#include "base/diag.h"

enum { MIN_CAPACITY = 8, ARENA_BLOCK_SIZE = 1 << 18, ARENA_ALIGNMENT = 8 };

struct ArenaBlock {
	struct ArenaBlock *older;
	uint64_t data[];
};

static void *
or_die(void *memory)
{
	if (!memory)
		die("out of memory");
	return memory;
}

void *
xcalloc(size_t count, size_t size)
{
	return or_die(calloc(MAX(count, 1), size));
}

void *
xreallocarray(void *items, size_t count, size_t size)
{
	return or_die(count > SIZE_MAX / size ? NULL : realloc(items, MAX(count, 1) * size));
}

void *
xduplicate(const void *items, size_t count, size_t size)
{
	void *copy = xreallocarray(NULL, count, size);
	return count ? memcpy(copy, items, count * size) : copy;
}

void *
grow(void *items, size_t *capacity, size_t needed, size_t size)
{
	*capacity = MAX(MAX(*capacity * 2, needed), MIN_CAPACITY);
	return xreallocarray(items, *capacity, size);
}

void
sort(void *items, size_t count, size_t size, int (*compare)(const void *, const void *))
{
	if (count > 1)
		qsort(items, count, size, compare);
}

void *
arena_alloc(Arena *arena, size_t size)
{
	size = (size + ARENA_ALIGNMENT - 1) / ARENA_ALIGNMENT * ARENA_ALIGNMENT;
	if (size >= arena->left) {
		size_t room = MAX(size, ARENA_BLOCK_SIZE);
		struct ArenaBlock *block = xreallocarray(NULL, sizeof *block + room, 1);
		block->older = arena->newest;
		*arena = (Arena){block, (char *)block->data, room};
	}
	void *memory = arena->next;
	arena->next += size;
	arena->left -= size;
	return memory;
}

void
arena_free(Arena *arena)
{
	while (arena->newest) {
		struct ArenaBlock *block = arena->newest;
		arena->newest = block->older;
		free(block);
	}
	*arena = (Arena){0};
}
