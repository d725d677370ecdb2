/*
 * Strict JSON (RFC 8259), read into a tree. Bad syntax, and nesting past JSON_MAX_DEPTH, are fatal.
 * The accessors take null for "absent", so lookups chain, and refuse a value of another type.
 */
#ifndef JSON_JSON_H
#define JSON_JSON_H

#include "base/number.h"

enum { JSON_MAX_DEPTH = 128 };

typedef enum { JSON_NULL, JSON_BOOL, JSON_NUMBER, JSON_STRING, JSON_ARRAY, JSON_OBJECT } JsonType;

typedef struct Json {
	JsonType type;
	Place place;
	Str key;  /* if it is a member of an object */
	Str text; /* a string unescaped, or another scalar as written; may point into the input */
	const struct Json *first, *next; /* first element or member, and next sibling */
} Json;

/* Reads one value off the front of *TEXT, which stands at *PLACE, and advances both. */
const Json *json_read(Str *text, Place *place, Arena *arena);
/* The same for a text that holds nothing else. */
const Json *json_parse(Str text, Place place, Arena *arena);

/* The member KEY; null if it is absent or JSON's null. */
const Json *json_get(const Json *object, const char *key);
const Json *json_need(const Json *object, const char *key);

/* The first element; the others follow through next. */
const Json *json_elements(const Json *array);

/* An absent value gives the empty text or UNKNOWN. */
Str json_text(const Json *string);
int64_t json_count(const Json *number);
double json_real(const Json *number); /* NAN if absent */

#endif
