#include "base/intern.h"

#include <stdlib.h>

#include "base/diag.h"
#include "base/rank.h"

#ifdef __GNUC__
#define PREFETCH(address) __builtin_prefetch(address)
#else
#define PREFETCH(address) (void)(address)
#endif

enum { MIN_SLOTS = 8, BATCH_SIZE = 64, CACHE_LINE = 64 };

typedef struct {
	uint32_t hash;
	Id id_plus_one; /* 0 in a free slot */
} Bucket;

/* Open addressing with linear probing, at most half full. */
typedef struct InternScope {
	Bucket *slots;
	size_t used, slot_count;
} Scope;

Id *
no_ids(size_t count)
{
	return memset(xreallocarray(NULL, count, sizeof(Id)), 0xff, count * sizeof(Id));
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

static Bucket *
find_slot(const Interner *table, const Scope *scope, Str key, uint32_t hash)
{
	size_t mask = scope->slot_count - 1;
	for (size_t at = hash & mask;; at = (at + 1) & mask) {
		Bucket *slot = &scope->slots[at];
		if (!slot->id_plus_one ||
		    (slot->hash == hash && str_equal(intern_key(table, slot->id_plus_one - 1), key)))
			return slot;
	}
}

static void
add_slots(Scope *scope)
{
	size_t count = MAX(scope->slot_count * 2, MIN_SLOTS);
	Bucket *slots = xcalloc(count, sizeof *slots);
	for (size_t old = 0; old < scope->slot_count; old++) {
		if (!scope->slots[old].id_plus_one)
			continue;
		size_t at = scope->slots[old].hash & (count - 1);
		while (slots[at].id_plus_one)
			at = (at + 1) & (count - 1);
		slots[at] = scope->slots[old];
	}
	free(scope->slots);
	*scope = (Scope){slots, scope->used, count};
}

/* With room for one more key. */
static inline Scope *
open_scope(Interner *table, Id id)
{
	while (table->scopes.count <= id)
		VEC_PUSH(table->scopes, (Scope){0});
	Scope *scope = &table->scopes.items[id];
	if (scope->used * 2 >= scope->slot_count)
		add_slots(scope);
	return scope;
}

static Id
intern_hashed(Interner *table, Scope *scope, Str key, uint32_t hash)
{
	Bucket *slot = find_slot(table, scope, key, hash);
	if (!slot->id_plus_one) {
		if (intern_count(table) >= NO_ID / 4)
			die("over a billion distinct names");
		VEC_PUSH(table->keys, str_copy(&table->arena, key));
		*slot = (Bucket){hash, (Id)intern_count(table)};
		scope->used++;
	}
	return slot->id_plus_one - 1;
}

Id
intern_in(Interner *table, Id scope, Str key)
{
	return intern_hashed(table, open_scope(table, scope), key, (uint32_t)hash_bytes(key));
}

Id
intern(Interner *table, Str key)
{
	return intern_in(table, 0, key);
}

/* The first id with this hash: nearly always the key's, if it is there. */
static Id
likely_id(const Scope *scope, uint32_t hash)
{
	size_t mask = scope->slot_count - 1;
	size_t at = hash & mask;
	while (scope->slots[at].id_plus_one && scope->slots[at].hash != hash)
		at = (at + 1) & mask;
	return scope->slots[at].id_plus_one ? scope->slots[at].id_plus_one - 1 : NO_ID;
}

/* A lookup goes from slot to key to bytes. Each pass asks the cache for what the next will read. */
static void
intern_batch(Interner *table, const Str *keys, size_t count, Id *ids)
{
	const Scope *scope = open_scope(table, 0);
	uint32_t hashes[BATCH_SIZE];
	for (size_t i = 0; i < count; i++) {
		hashes[i] = (uint32_t)hash_bytes(keys[i]);
		PREFETCH(&scope->slots[hashes[i] & (scope->slot_count - 1)]);
	}
	for (size_t i = 0; i < count; i++) {
		ids[i] = likely_id(scope, hashes[i]);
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
			ids[i] = intern_hashed(table, open_scope(table, 0), keys[i], hashes[i]);
}

void
intern_all(Interner *table, const Str *keys, size_t count, Id *ids)
{
	for (size_t at = 0; at < count; at += BATCH_SIZE)
		intern_batch(table, keys + at, MIN(count - at, BATCH_SIZE), ids + at);
}

Id
intern_find_in(const Interner *table, Id scope, Str key)
{
	if (scope >= table->scopes.count || !table->scopes.items[scope].used)
		return NO_ID;
	Bucket *slot = find_slot(table, &table->scopes.items[scope], key, (uint32_t)hash_bytes(key));
	return slot->id_plus_one ? slot->id_plus_one - 1 : NO_ID;
}

Id
intern_find(const Interner *table, Str key)
{
	return intern_find_in(table, 0, key);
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
	for (size_t i = 0; i < table->scopes.count; i++)
		free(table->scopes.items[i].slots);
	free(table->scopes.items);
	arena_free(&table->arena);
	*table = (Interner){0};
}
