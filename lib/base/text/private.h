#ifndef BASE_TEXT_PRIVATE_H
#define BASE_TEXT_PRIVATE_H

/* Taking out of text what belongs to one machine: its folders and its environment. */

#include "base/buf.h"

/* What stands for the folders of a path that are left out. */
#define HIDDEN_FOLDERS "..."

/* A path that starts with FOLDER and a slash gets ALIAS in place of both. */
typedef struct {
	Str folder, alias;
} Shortening;

/* {0} changes nothing. */
typedef struct {
	VEC(Shortening) shortenings; /* the first that fits is used */
	bool hides_others;           /* of any other absolute path, only the last name stays */
} PathRules;

void add_without_paths(Buf *out, Str text, const PathRules *rules);

/* A variable of the environment, in one of the spellings that a compiler may give its value. */
typedef struct {
	Str name, spelling;
	bool is_number; /* it counts only as a whole argument of a type or function */
} Secret;

typedef VEC(Secret) Secrets;

/* Of this process's environment. Values that are too short to tell from chance are left out. */
Secrets secrets_find(void);

/* Appends NAME, that of a function or type, with $VARIABLE in place of each value. */
void add_without_secrets(Buf *out, Str name, Secrets secrets);

#endif
