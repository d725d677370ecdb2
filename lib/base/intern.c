#include "base/intern.h"

#include <stdlib.h>

#include "base/diag.h"
#include "base/rank.h"

#ifdef __GNUC__
#define PREFETCH(address) __builtin_prefetch(address)
#else
#define PREFETCH(address) (void)(address)
#endif

enum { MIN_SLOTS = 64, BATCH_SIZE = 64, CACHE_LINE = 64 };

/* Open addressing with linear probing, at most half full. */
struct InternSlot {
	uint32_t hash;
	Id id_plus_one; /* 0 in a free slot */
};

Id *
no_ids(size_t count)
{
	return memset(xreallocarray(NULL, count, sizeof(Id)), 0xff, count * sizeof(Id));
}

Str
key_under(Buf *key, Id parent, Str name)
{
	key->len = 0;
	buf_add(key, KEY_OF(parent));
	buf_add(key, name);
	return buf_str(key);
}

Str
key_of_pair(Buf *key, Str first, Str second)
{
	key->len = 0;
	buf_add(key, first);
	buf_add_char(key, '\t');
	buf_add(key, second);
	return buf_str(key);
}

static uint64_t
load_word(const char *bytes)
{
	uint64_t word;
	memcpy(&word, bytes, sizeof word);
	return word;
}

static uint64_t
mix(uint64_t state, uint64_t word)
{
	state = (state ^ word) * 0x9e3779b97f4a7c15U;
	return state ^ (state >> 32);
}

/* Two independent lanes, since one would wait on its own multiplications. */
uint64_t
hash_bytes(Str bytes)
{
	uint64_t even = mix(0, bytes.len);
	uint64_t odd = 0x2545f4914f6cdd1dU;
	if (bytes.len < 8) {
		for (size_t i = 0; i < bytes.len; i++)
			odd = odd << 8 | (unsigned char)bytes.ptr[i];
		return mix(mix(even, odd), 0);
	}
	for (size_t at = 0; at + 16 < bytes.len; at += 16) {
		even = mix(even, load_word(bytes.ptr + at));
		odd = mix(odd, load_word(bytes.ptr + at + 8));
	}
	even = mix(even, load_word(bytes.ptr + (bytes.len < 16 ? 0 : bytes.len - 16)));
	odd = mix(odd, load_word(bytes.ptr + bytes.len - 8));
	return mix(mix(even, 0), odd);
}

static struct InternSlot *
find_slot(const Interner *table, Str key, uint32_t hash)
{
	size_t mask = table->slot_count - 1;
	for (size_t at = hash & mask;; at = (at + 1) & mask) {
		struct InternSlot *slot = &table->slots[at];
		if (!slot->id_plus_one ||
		    (slot->hash == hash && str_equal(intern_key(table, slot->id_plus_one - 1), key)))
			return slot;
	}
}

static void
add_slots(Interner *table)
{
	if (intern_count(table) >= NO_ID / 4)
		die("over a billion distinct names");
	size_t count = MAX(table->slot_count * 2, MIN_SLOTS);
	struct InternSlot *slots = xcalloc(count, sizeof *slots);
	for (size_t old = 0; old < table->slot_count; old++) {
		if (!table->slots[old].id_plus_one)
			continue;
		size_t at = table->slots[old].hash & (count - 1);
		while (slots[at].id_plus_one)
			at = (at + 1) & (count - 1);
		slots[at] = table->slots[old];
	}
	free(table->slots);
	table->slots = slots;
	table->slot_count = count;
}

static Id
intern_hashed(Interner *table, Str key, uint32_t hash)
{
	if (intern_count(table) * 2 >= table->slot_count)
		add_slots(table);
	struct InternSlot *slot = find_slot(table, key, hash);
	if (!slot->id_plus_one) {
		VEC_PUSH(table->keys, str_copy(&table->arena, key));
		*slot = (struct InternSlot){hash, (Id)intern_count(table)};
	}
	return slot->id_plus_one - 1;
}

Id
intern(Interner *table, Str key)
{
	return intern_hashed(table, key, (uint32_t)hash_bytes(key));
}

/* The first id with this hash: nearly always the key's, if it is there. */
static Id
likely_id(const Interner *table, uint32_t hash)
{
	size_t mask = table->slot_count - 1;
	size_t at = hash & mask;
	while (table->slots[at].id_plus_one && table->slots[at].hash != hash)
		at = (at + 1) & mask;
	return table->slots[at].id_plus_one ? table->slots[at].id_plus_one - 1 : NO_ID;
}

/* A lookup goes from slot to key to bytes. Each pass asks the cache for what the next will read. */
static void
intern_batch(Interner *table, const Str *keys, size_t count, Id *ids)
{
	uint32_t hashes[BATCH_SIZE];
	for (size_t i = 0; i < count; i++) {
		hashes[i] = (uint32_t)hash_bytes(keys[i]);
		PREFETCH(&table->slots[hashes[i] & (table->slot_count - 1)]);
	}
	for (size_t i = 0; i < count; i++) {
		ids[i] = likely_id(table, hashes[i]);
		if (ids[i] != NO_ID)
			PREFETCH(&table->keys.items[ids[i]]);
	}
	for (size_t i = 0; i < count; i++) {
		if (ids[i] == NO_ID)
			continue;
		Str known = intern_key(table, ids[i]);
		PREFETCH(known.ptr);
		PREFETCH(known.ptr + MIN(known.len, CACHE_LINE));
		PREFETCH(known.ptr + known.len);
	}
	for (size_t i = 0; i < count; i++)
		if (ids[i] == NO_ID || !str_equal(intern_key(table, ids[i]), keys[i]))
			ids[i] = intern_hashed(table, keys[i], hashes[i]);
}

void
intern_all(Interner *table, const Str *keys, size_t count, Id *ids)
{
	if (!table->slot_count)
		add_slots(table);
	for (size_t at = 0; at < count; at += BATCH_SIZE)
		intern_batch(table, keys + at, MIN(count - at, BATCH_SIZE), ids + at);
}

Id
intern_find(const Interner *table, Str key)
{
	if (!table->slot_count)
		return NO_ID;
	Id id_plus_one = find_slot(table, key, (uint32_t)hash_bytes(key))->id_plus_one;
	return id_plus_one ? id_plus_one - 1 : NO_ID;
}

Id *
intern_sorted(const Interner *table)
{
	Ranked *keys = xcalloc(intern_count(table), sizeof *keys);
	for (Id id = 0; id < intern_count(table); id++)
		keys[id] = (Ranked){.name = intern_key(table, id), .id = id};
	return ranked_ids(keys, intern_count(table));
}

void
intern_free(Interner *table)
{
	free(table->keys.items);
	free(table->slots);
	arena_free(&table->arena);
	*table = (Interner){0};
}
