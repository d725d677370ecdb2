/* How to carry out a remedy, as its rows in the table say; remedy-find(1) describes each edit. */
#ifndef REMEDY_EDIT_H
#define REMEDY_EDIT_H

#include "base/str.h"

#define RECIPE_COLUMNS "patch,risk,subject,caveat,trial,edit,package,key,value"

typedef enum {
	EDIT_SET,
	EDIT_UNSET,
	EDIT_RESTORE,
	EDIT_CONFIG,
	EDIT_FLAG,
	EDIT_REMOVE,
	EDIT_FEATURE_OFF,
	EDIT_FEATURE_ON,
	EDIT_BUILD_FEATURE_ON,
	EDIT_REQUIRE,
	EDIT_UPDATE,
	EDIT_MERGE_TESTS,
	EDIT_KIND_COUNT
} EditKind;

extern const char *const edit_names[EDIT_KIND_COUNT];

static inline bool
edit_needs_package(EditKind kind)
{
	return kind >= EDIT_REMOVE && kind != EDIT_FEATURE_OFF && kind != EDIT_UPDATE;
}

typedef struct {
	EditKind kind;
	Str package; /* the member whose files change; empty for the workspace as a whole */
	Str key, value;
} Edit;

/* {0} is a remedy that needs a person. */
typedef struct {
	const char *patch;   /* a few words for the file's name */
	const char *subject; /* of the commit; null if the advice will do */
	const char *caveat;  /* what it costs, or may change; or null */
	const char *trial;   /* shared by patches that one build can tell apart; or null */
	bool needs_review;
	VEC(Edit) edits;
} Recipe;

#endif
