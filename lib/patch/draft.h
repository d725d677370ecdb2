/* A patch in the making. Files are edited in the private copy, compared, and put back. */
#ifndef PATCH_DRAFT_H
#define PATCH_DRAFT_H

#include "analyse/remedy/edit.h"
#include "base/toml_edit.h"
#include "read/cargo/manifest.h"
#include "read/cargo/units.h"
#include "record/lab.h"

/* Start with the first three set and the rest zero. */
typedef struct {
	const Lab *lab;
	const CargoBuild *plan; /* the unit graph before the patch */
	bool has_lock;          /* the user has a Cargo.lock that cargo left as it was */
	Buf notes;              /* lines for the patch's message */
	Words outdated;         /* packages to update in the lock file, as NAME@VERSION */
	size_t writes;          /* how many have changed a file */
	/* The rest is private. */
	VEC(struct DraftFile) files;
} Draft;

/* Keeps what PATH holds, before another program changes it. */
void draft_watch(Draft *draft, const char *path);
void draft_write(Draft *draft, const char *path, Str text);

/* Puts the files back. Returns null and sets DIFF, which git applies; or says what is wrong. */
const char *draft_close(Draft *draft, Str *diff);

/* What cargo's metadata says of the members. The others follow the first through next. */
const Json *first_member(const Draft *draft);
/* Null if there is no member NAME. */
const Json *member_named(const Draft *draft, Str name);
Str member_folder(const Json *member);

const char *root_manifest(const Draft *draft);

#endif
