#include "base/rank.h"

#include <stdlib.h>

/*
 * A radix sort, from the first digit, so that time grows with the bytes that tell the items apart.
 * An item's keys are its value, then its name in pieces, then its id. Each is read only when those
 * before it are equal.
 */

enum { FEW = 24, DIGIT_BITS = 8, DIGITS = 1 << DIGIT_BITS, PIECE = 7 };

typedef struct {
	uint64_t key;
	const Ranked *item;
} SortEntry;

/* Entries that are equal in all keys before their present one. */
typedef struct {
	size_t first, count;
	size_t read; /* bytes of their names; SIZE_MAX once the key is the id */
} Tie;

typedef VEC(Tie) Ties;

/* The bytes from AT on, then how many are left, so that a name comes before its extensions. */
static uint64_t
piece_of(Str name, size_t at)
{
	uint64_t key = 0;
	for (size_t i = at; i < at + PIECE; i++)
		key = key << 8 | (i < name.len ? (unsigned char)name.ptr[i] : 0);
	return key << 8 | MIN(name.len - at, PIECE + 1);
}

/* False if the keys were the last. */
static bool
read_next_keys(SortEntry *entries, Tie *run)
{
	if (run->read == SIZE_MAX)
		return false;
	bool names_ended = run->read && entries[0].item->name.len <= run->read;
	for (SortEntry *entry = entries; entry < entries + run->count; entry++)
		entry->key = names_ended ? entry->item->id : piece_of(entry->item->name, run->read);
	run->read = names_ended ? SIZE_MAX : run->read + PIECE;
	return true;
}

static bool
precedes(SortEntry a, SortEntry b)
{
	if (a.key != b.key)
		return a.key < b.key;
	int order = str_compare(a.item->name, b.item->name);
	return order ? order < 0 : a.item->id < b.item->id;
}

static void
insert_each(SortEntry *entries, size_t count)
{
	for (size_t i = 1; i < count; i++) {
		SortEntry moved = entries[i];
		size_t at = i;
		for (; at && precedes(moved, entries[at - 1]); at--)
			entries[at] = entries[at - 1];
		entries[at] = moved;
	}
}

static uint64_t
differing_bits(const SortEntry *entries, size_t count)
{
	uint64_t bits = 0;
	for (size_t i = 1; i < count; i++)
		bits |= entries[i].key ^ entries[0].key;
	return bits;
}

/* Orders RUN by the first digit in which its keys DIFFER, and adds a run for each value of that. */
static void
deal_out(SortEntry *entries, SortEntry *spare, Tie run, uint64_t differ, Ties *runs)
{
	int shift = 0;
	while (differ >> shift >= DIGITS)
		shift++;
	size_t next[DIGITS] = {0};
	for (size_t i = 0; i < run.count; i++)
		next[(entries[i].key >> shift) % DIGITS]++;
	for (size_t digit = 0, start = 0; digit < DIGITS; digit++) {
		size_t count = next[digit];
		if (count > 1)
			VEC_PUSH(*runs, (Tie){run.first + start, count, run.read});
		next[digit] = start;
		start += count;
	}
	for (size_t i = 0; i < run.count; i++)
		spare[next[(entries[i].key >> shift) % DIGITS]++] = entries[i];
	memcpy(entries, spare, run.count * sizeof *entries);
}

/* The caller frees the array. */
static SortEntry *
ordered_entries(const Ranked *items, size_t count)
{
	SortEntry *all = xreallocarray(NULL, 2 * count, sizeof *all);
	for (size_t i = 0; i < count; i++)
		all[i] = (SortEntry){(uint64_t)INT64_MAX - (uint64_t)items[i].value, &items[i]};
	Ties runs = {0};
	VEC_PUSH(runs, (Tie){0, count, 0});
	while (runs.count) {
		Tie run = runs.items[--runs.count];
		SortEntry *entries = all + run.first;
		uint64_t differ = run.count <= FEW ? 0 : differing_bits(entries, run.count);
		if (run.count <= FEW)
			insert_each(entries, run.count);
		else if (differ)
			deal_out(entries, all + count, run, differ, &runs);
		else if (read_next_keys(entries, &run))
			VEC_PUSH(runs, run);
	}
	free(runs.items);
	return all;
}

void
rank(Ranked *items, size_t count)
{
	Ranked *before = xduplicate(items, count, sizeof *items);
	SortEntry *entries = ordered_entries(before, count);
	for (size_t i = 0; i < count; i++)
		items[i] = *entries[i].item;
	free(entries);
	free(before);
}

Id *
ranked_ids(Ranked *items, size_t count)
{
	SortEntry *entries = ordered_entries(items, count);
	Id *ids = xcalloc(count, sizeof *ids);
	for (size_t i = 0; i < count; i++)
		ids[i] = entries[i].item->id;
	free(entries);
	free(items);
	return ids;
}
