/*
 * A profile's string table. A string is text and references to other strings. An event's string is
 * its label, then each argument after ARG_SEPARATOR. A query's id is virtual: the index maps it.
 */
#ifndef PROFILE_STRINGS_H
#define PROFILE_STRINGS_H

#include "base/buf.h"
#include "base/intern.h"
#include "read/profile/container.h"
#include "read/profile/labels.h"

#define ARG_SEPARATOR '\x1e'

typedef uint64_t StringId;

enum { METADATA_STRING = 100000001, FIRST_CONCRETE_STRING = 100000003 };

/* Labels that every profile has: of an event without a string, a condensed hit's kind, and a stage.
 */
enum { UNKNOWN_LABEL, CACHE_HIT_KIND, MIR_PASSES_STAGE };

#define UNKNOWN_LABEL_TEXT "<unknown>"

/* Huge types reach a megabyte. */
enum { MAX_STRING_MB = 32, LABEL_CACHE_BITS = 12 };

/* What reading changes, so that each thread needs its own. */
typedef struct {
	Buf text;
	/* A hash table of the arguments that are made of other strings, and so slow to expand. */
	struct KeptString *kept;
	size_t kept_count, kept_capacity;
	StringId last_kept; /* the largest id there, which spares most misses a look */
	Arena arena;
} StringMemory;

typedef struct {
	const Container *container;
	Interner labels; /* event kinds too */
	VEC(Meaning) meanings;
	size_t virtual_count;
	IdList order;      /* the virtual ids, as their strings lie in the file */
	Str *virtual_args; /* null, or from strings_find_all_args: it makes strings_args quick */
	/* The rest is private. */
	uint64_t *addresses; /* by virtual id; 0 if it has no string */
	Id *virtual_labels;  /* by virtual id */
	uint64_t metadata_address;
	struct {
		StringId id;
		Id label;
	} cache[1 << LABEL_CACHE_BITS];
	StringMemory memory;
} Strings;

void strings_load(Strings *strings, const Container *container);
void strings_free(Strings *strings);
void string_memory_free(StringMemory *memory);

Id strings_find_label(Strings *strings, StringId id);

/*
 * A hash for strings that are looked up in about the order in which they lie. Neighbours get slots
 * side by side, and so share cache lines, while each stretch of them starts at a place of its own.
 */
static inline size_t
string_slot(StringId id)
{
	return (size_t)((id >> 10) * 0x9e3779b97f4a7c15U >> 32) + (size_t)(id >> 4 & 63);
}

static inline size_t
label_cache_slot(StringId id)
{
	return (size_t)(id * 0x9e3779b97f4a7c15U >> (64 - LABEL_CACHE_BITS));
}

static inline Id
strings_label(Strings *strings, StringId id)
{
	if (id < strings->virtual_count)
		return strings->virtual_labels[id];
	size_t slot = label_cache_slot(id);
	return strings->cache[slot].id == id ? strings->cache[slot].label
	                                     : strings_find_label(strings, id);
}

/* These two are empty if there is none, and valid until the next call into this module. */
Str strings_text(Strings *strings, StringId id);
Str strings_args(Strings *strings, StringId id);

/* By virtual id, most of their arguments. They live in the file, or in the memory of STRINGS. */
Str *strings_find_all_args(Strings *strings);

/* For a loop through the order: starts loading the strings that come after this POSITION. */
void strings_warm_in_order(const Strings *strings, size_t position);

/* Starts loading what strings_args will read for these ids, so that the cache misses overlap. */
void strings_warm(const Strings *strings, const StringId *ids, size_t count);

/*
 * The string that the first argument refers to, or 0 if it is spelled out. rustc keeps one string
 * for each definition, so this tells apart two that are spelled alike.
 */
StringId strings_arg_id(const Strings *strings, StringId id);
/* Whether it is a path below a crate, and so starts with a reference. */
bool strings_has_parent(const Strings *strings, StringId id);
/* For a path, which refers to its parent, the string of its crate. */
StringId strings_root(const Strings *strings, StringId path);

#endif
