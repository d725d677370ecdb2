#ifndef RECORD_STORE_H
#define RECORD_STORE_H

/*
 * Putting a folder of tables in its place whole, without ever losing it or a file of the user's.
 *
 * Each run has scratch folders called .cratetime-HOST-PID. The one beside the place holds new/NAME
 * while that is written, and old/NAME between the two renames that swap them. A published folder
 * lists its own files in .files; whatever else it holds is the user's.
 */

#include <sys/types.h>

/* A folder may replace only one of its own kind, which is known by one of its tables. */
typedef struct {
	const char *noun, *table;
} OutputKind;

#define RECORDING_OUTPUT ((OutputKind){"a recording", "build.tsv"})
#define FIXES_OUTPUT ((OutputKind){"the patches of cratetime fix", "fixes.tsv"})

/* Makes OWNER's scratch folder in FOLDER, after clearing what killed runs left there. */
char *scratch_make(const char *folder, pid_t owner);

/* Removes a scratch folder, after finishing or undoing any swap that it was in. */
void scratch_clear(const char *scratch);

/* Refuses a PLACE that cannot be replaced. Returns the new folder to write in, which is OWNER's. */
char *draft_begin(const char *place, OutputKind kind, pid_t owner);

/* The same for this process. The scratch folder goes when it exits. */
char *draft_for_exit(const char *place, OutputKind kind);

/* Swaps DRAFT for its place, and clears its scratch folder. */
void draft_publish(const char *draft, OutputKind kind);

/* The same for a copy of the files in FOLDER. */
void publish_copy(const char *folder, const char *place, OutputKind kind);

#endif
