/* What the key of a query names: an item of the crate being compiled, another crate's, or neither.
 */
#ifndef PROFILE_KEYS_H
#define PROFILE_KEYS_H

#include "profile/profile.h"

typedef enum {
	KEY_UNREAD,
	KEY_OTHER,
	KEY_CRATE_WIDE, /* (), a crate, or a module or import of this crate */
	KEY_FOREIGN,    /* another crate's item */
	KEY_MENTION,    /* a type or predicate that holds an item of this crate */
	KEY_ITEM,
} KeyClass;

typedef struct {
	Id path; /* for the last three classes, and for a module; else NO_ID */
	KeyClass class;
} Key;

typedef struct {
	Profile *profile;
	Str crate;      /* empty if no query has a key */
	Interner paths; /* DefPaths; the crate's modules come first */
	size_t module_count;
	/* The rest is private. */
	StringId root;
	bool *is_function; /* by module: a function may have a module's name, and so its path */
	Interner types;    /* the crate's structs, enums and unions, by their paths without the crate */
	Key *by_virtual_id;
	struct {
		StringId id;
		Key key;
	} by_arg_id[1 << LABEL_CACHE_BITS];
	Buf path;
} Keys;

Keys *keys_open(Profile *profile);
void keys_close(Keys *keys);

/* Refuses a profile without keys, naming the option that WANTS them. */
void keys_require(const Keys *keys, const char *wants, bool even_if_failed);

/* The first of the crate's types that EVENT's key asks about, or NO_ID. */
Id keys_find_type(Keys *keys, const Event *event);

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
