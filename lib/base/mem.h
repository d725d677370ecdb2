/*
 * Allocation that exits on failure, growable arrays, and an arena.
 * What lives until the program ends is not freed.
 */
#ifndef BASE_MEM_H
#define BASE_MEM_H

#include <stddef.h>

#define COUNT_OF(array) (sizeof(array) / sizeof *(array))
#define MIN(a, b) ((a) < (b) ? (a) : (b))
#define MAX(a, b) ((a) > (b) ? (a) : (b))
/* -1, 0 or 1, for qsort. */
#define COMPARE(a, b) (((a) > (b)) - ((a) < (b)))

void *xcalloc(size_t count, size_t size);
void *xreallocarray(void *items, size_t count, size_t size);
void *xduplicate(const void *items, size_t count, size_t size);

/* Returns ITEMS with room for NEEDED elements; what it adds is not zeroed. */
void *grow(void *items, size_t *capacity, size_t needed, size_t size);

/* A growable array. {0} is empty; free(vec.items) releases it. */
#define VEC(type) \
	struct { \
		type *items; \
		size_t count, capacity; \
	}

#define VEC_RESERVE(vec, needed) \
	((needed) > (vec).capacity \
	     ? (void)((vec).items = grow((vec).items, &(vec).capacity, (needed), sizeof *(vec).items)) \
	     : (void)0)

/* The value must not read or change VEC. */
#define VEC_PUSH(vec, ...) \
	(VEC_RESERVE(vec, (vec).count + 1), (void)((vec).items[(vec).count++] = (__VA_ARGS__)))

#define VEC_LAST(vec) ((vec).items[(vec).count - 1])

#define VEC_SORT(vec, compare) sort((vec).items, (vec).count, sizeof *(vec).items, (compare))

/* qsort, but ITEMS may be null when there are none. */
void sort(void *items, size_t count, size_t size, int (*compare)(const void *, const void *));

/* Blocks that never move and are freed as a whole. {0} is empty. */
typedef struct {
	struct ArenaBlock *newest;
	char *next;
	size_t left;
} Arena;

/* Aligned for pointers, doubles and 64-bit integers; not zeroed. */
void *arena_alloc(Arena *arena, size_t size);
void arena_free(Arena *arena);

#endif
