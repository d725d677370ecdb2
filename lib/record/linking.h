/*
 * Watching rustc link. It deletes a unit's object files afterwards, so it is made to print the
 * linker's command into two named pipes. The first says what it is about to link, and the second
 * holds it back until those files are open here.
 */
#ifndef RECORD_LINKING_H
#define RECORD_LINKING_H

#include "base/words.h"
#include "read/object/object.h"

typedef struct {
	const char *linker; /* such as lld or mold, or the program's name; null if nothing was linked */
	ObjectFiles objects;
} Linked;

typedef struct LinkWatch LinkWatch;

/* Adds the flags to *COMMAND, and starts to watch. The pipes go in FOLDER. */
LinkWatch *linking_watch(Words *command, const char *folder, bool wants_objects);
/* Call it after waiting for rustc. */
Linked linking_result(LinkWatch *watch);

#endif
