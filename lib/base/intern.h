/*
 * The hash table. It numbers distinct keys from 0 in order of arrival, so whatever belongs to a key
 * lives in a plain array beside it. A key is any bytes, and is copied.
 */
#ifndef BASE_INTERN_H
#define BASE_INTERN_H

#include <stdint.h>

#include "base/buf.h"

typedef uint32_t Id;
typedef VEC(Id) IdList;

#define NO_ID UINT32_MAX

/* The bytes of a number, or of a struct without padding, as a key. */
#define KEY_OF(object) ((Str){(const char *)&(object), sizeof(object)})

/* {0} is empty. */
typedef struct {
	StrList keys; /* by id; each ends in a NUL and never moves */
	VEC(struct InternScope) scopes;
	Arena arena;
} Interner;

/* An array of NO_ID, the caller's to free. */
Id *no_ids(size_t count);

/* A key of two names, which lives in KEY until it next changes. FIRST must hold no tab. */
Str key_of_pair(Buf *key, Str first, Str second);

uint64_t hash_bytes(Str bytes);

/* A new key gets the id that was the count before. */
Id intern(Interner *table, Str key);
/* The same for many keys. In a large table it is faster, as their cache misses overlap. */
void intern_all(Interner *table, const Str *keys, size_t count, Id *ids);
/* NO_ID if KEY is not there. */
Id intern_find(const Interner *table, Str key);
/*
 * The same for a key that is known only within a SCOPE, such as a unit. Ids count through all the
 * scopes, but each has its own slots, which so stay in the cache however many there are.
 */
Id intern_in(Interner *table, Id scope, Str key);
Id intern_find_in(const Interner *table, Id scope, Str key);

/* Every id, ordered by its key's bytes. The caller frees the array. */
Id *intern_sorted(const Interner *table);
void intern_free(Interner *table);

static inline Str
intern_key(const Interner *table, Id id)
{
	return table->keys.items[id];
}

static inline size_t
intern_count(const Interner *table)
{
	return table->keys.count;
}

/* For a short list. */
static inline bool
has_id(IdList list, Id id)
{
	for (size_t i = 0; i < list.count; i++)
		if (list.items[i] == id)
			return true;
	return false;
}

#endif
