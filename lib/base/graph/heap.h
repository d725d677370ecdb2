/* A priority queue of ids: least key first, then least rank. {0} is empty. */
#ifndef GRAPH_HEAP_H
#define GRAPH_HEAP_H

#include "base/intern.h"

typedef struct {
	int64_t key;
	uint32_t rank;
	Id id;
} HeapEntry;

typedef VEC(HeapEntry) Heap;

static inline bool
heap_before(HeapEntry a, HeapEntry b)
{
	return a.key != b.key ? a.key < b.key : a.rank < b.rank;
}

static inline void
heap_push(Heap *heap, HeapEntry entry)
{
	VEC_RESERVE(*heap, heap->count + 1);
	size_t at = heap->count++;
	for (; at && heap_before(entry, heap->items[(at - 1) / 2]); at = (at - 1) / 2)
		heap->items[at] = heap->items[(at - 1) / 2];
	heap->items[at] = entry;
}

static inline HeapEntry
heap_pop(Heap *heap)
{
	HeapEntry first = heap->items[0];
	HeapEntry moved = heap->items[--heap->count];
	size_t at = 0;
	for (size_t child; (child = 2 * at + 1) < heap->count; at = child) {
		child += child + 1 < heap->count && heap_before(heap->items[child + 1], heap->items[child]);
		if (!heap_before(heap->items[child], moved))
			break;
		heap->items[at] = heap->items[child];
	}
	heap->items[at] = moved;
	return first;
}

#endif
