/*
 * What the key of a query names: an item of the crate being compiled, another crate's, or neither.
 */
#ifndef PROFILE_KEYS_H
#define PROFILE_KEYS_H

#include "read/profile/profile.h"
#include "read/rust/function_name.h"

typedef enum {
	KEY_UNREAD,
	KEY_OTHER,
	KEY_COMPOUND,   /* a type, a predicate or another crate's instance, which may hold items */
	KEY_CRATE_WIDE, /* (), a crate, or an import of this crate */
	KEY_MODULE,     /* of this crate */
	KEY_FOREIGN,    /* another crate's item */
	KEY_ITEM,       /* this crate's item, or an instance of it */
} KeyClass;

typedef struct {
	Id path; /* for the last three classes; else NO_ID */
	KeyClass class;
} Key;

enum { KEY_CACHE_BITS = 18 };

typedef struct {
	Profile *profile;
	Str crate;  /* empty if no event has a key */
	CrateId id; /* the same with its hash, if an activity names a body */
	bool has_query_keys;
	bool skips_foreign_paths; /* the caller's: such keys get NO_ID, which is quicker */
	Interner paths;           /* DefPaths; the crate's modules come first */
	size_t module_count;
	/* The rest is private. */
	StringId root;
	VEC(StringId) crate_roots; /* by rustc's number, less one; from keys_number_crates */
	Interner shared_names;     /* that several of those have */
	bool *is_function;         /* by module: a function may have a module's name, and so its path */
	Interner types; /* the crate's structs, enums and unions, by their paths without the crate */
	Key *by_virtual_id;
	struct {
		StringId id;
		Key key;
	} by_arg_id[1 << KEY_CACHE_BITS];
	Buf path;
} Keys;

Keys *keys_open(Profile *profile);
void keys_close(Keys *keys);

/* Refuses a profile without the keys of queries, naming the option that WANTS them. */
void keys_require(const Keys *keys, const char *wants, bool even_if_failed);

/*
 * From now on, a path in one of several crates of one name starts with that crate's number and a
 * space. The profile must be of a run with -Zbinary-dep-depinfo, whose dep-info has the same order.
 */
void keys_number_crates(Keys *keys);

/* A function or closure, and a type, of this crate that a compound key holds; or NO_ID. */
Id keys_find_item(Keys *keys, const Event *event);
Id keys_find_type(Keys *keys, const Event *event);

/* Reads every query's key now, in the order of the file. That is faster if most will be needed. */
void keys_read_all(Keys *keys);

Key keys_read(Keys *keys, const Event *event);

static inline Key
key_of(Keys *keys, const Event *event)
{
	bool is_known = event->id < keys->profile->strings.virtual_count &&
	                keys->by_virtual_id[event->id].class != KEY_UNREAD;
	return is_known ? keys->by_virtual_id[event->id] : keys_read(keys, event);
}

static inline Str
key_path(const Keys *keys, Id path)
{
	return path == NO_ID ? STR("") : intern_key(&keys->paths, path);
}

#endif
