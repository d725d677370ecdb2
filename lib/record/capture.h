/*
 * The work folder of one build, which is private, as it holds the whole environment:
 *
 *   target/           cargo's target folder
 *   tree              a link to the private copy of the sources, if the build runs in one
 *   unit-graph.json   what 'cargo --unit-graph' said
 *   packages          if symbols are wanted: those whose LLVM passes are timed, a line each
 *   cargo/            the capture of cargo itself
 *   metadata.json     what 'cargo metadata --no-deps' said
 *   rustc-version     what 'rustc -vV' said
 *   units/ID/         a capture for each run of rustc or of a build script
 *
 * A capture holds `command` (the working folder, then each word) and `environment`, both with a NUL
 * after each entry, and `times.tsv` once the command has succeeded. That of a build script also
 * holds its `output`. If symbols are wanted, that of a rustc holds `costs.tsv`, from its profile;
 * the table `code.tsv` or the link `code.rlib`; and the links `dep-info.d` and `cwd`.
 */
#ifndef RECORD_CAPTURE_H
#define RECORD_CAPTURE_H

#include "base/folder.h"
#include "base/words.h"

typedef struct {
	const char *folder, *cwd;
	Words command, environment;
} Capture;

/* Saves COMMAND in the existing FOLDER, with this process's working folder and environment. */
void capture_save(const char *folder, Words command);
Capture capture_load(const char *folder);

/* A work folder may be built in again. This makes room for the new build's captures. */
void capture_clear(const char *work);
/* Makes an empty folder in WORK/units. */
char *capture_create(const char *work);
/* Makes FOLDER/NAME a link to TARGET. */
void capture_link(const char *folder, const char *name, const char *target);

#endif
