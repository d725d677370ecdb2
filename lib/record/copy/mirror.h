/* Deciding what of the user's files is copied into the private copy's tree, and what is linked. */
#ifndef COPY_MIRROR_H
#define COPY_MIRROR_H

#include "base/intern.h"

typedef enum {
	KEEP_LINK,     /* the build may read it, but it is no part of the sources */
	KEEP_IF_SMALL, /* it is ignored, generated or a neighbour, and may be of any size */
	KEEP_COPY,
} Keeping;

/* Start with the three paths set and the rest zero. */
typedef struct {
	const char *tree, *work;
	const char *target; /* the user's target folder */
	VEC(struct Wanted) queue;
	Interner copied;   /* folders, by their original paths */
	Interner optional; /* what git ignores, or is too large to be sources */
	uint64_t optional_bytes;
} Mirror;

/* Asks for the file or folder at the absolute PATH. A manifest or a link in it may ask for more. */
void mirror_add(Mirror *mirror, const char *path, Keeping keeping);
void mirror_fill(Mirror *mirror);

/* Makes PATH a real folder in the tree, even if the original is missing, and returns that. */
const char *mirror_open(Mirror *mirror, const char *path);

bool is_cargo_home(const char *path);

#endif
