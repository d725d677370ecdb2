/* A private copy that is built many times, with changes put in and taken out again. */
#ifndef RECORD_LAB_H
#define RECORD_LAB_H

#include "record/site.h"

/* What makes a workspace differ from the user's. {0} is nothing. */
typedef struct {
	Words patches; /* files, in the order in which they apply */
	Words configs; /* values of cargo's --config */
} ChangeStack;

/* A new stack: BELOW, and one more patch. */
ChangeStack stack_with(ChangeStack below, const char *patch);

typedef struct {
	BuildSite site;
	CargoCommand command; /* the user's, with the configs of the present stack */
	const char *root;     /* of the workspace in the copy */
	const char *top;      /* where the paths of a patch start: the repository, or else the root */
	/* The rest is private. */
	const char *wrapper;
	size_t own_configs;
	VEC(struct AppliedPatch) applied;
} Lab;

/* Enters the copy of WORK, which has been built. SELF is this program, a step beside rustc-wrap. */
Lab *lab_open(const char *work, const char *self, Words arguments);

/* Returns false if a patch does not apply. Those before it are then in place. */
bool lab_switch(Lab *lab, ChangeStack stack);

/* A subcommand without options, but for the user's toolchain, settings and ban on the network. */
CargoCommand lab_sibling(const Lab *lab, const char *subcommand);

/* These return whether it succeeded. Its output and messages are kept until the next runs. */
bool lab_run(const Lab *lab, Words command);
/* The same through rustc-wrap, in the usual target folder, without incremental caches. */
bool lab_capture(const Lab *lab, const CargoCommand *command);

Str lab_output(const Lab *lab);
/* With the user's own paths. */
Str lab_messages(const Lab *lab);
/* The line of those that tells what went wrong. */
const char *lab_failure(const Lab *lab);

/* Removes all that was built. */
void lab_empty_target(const Lab *lab);

/* A line of progress on stderr, in cargo's style. */
void lab_say(const char *verb, const char *format, ...) PRINTF_LIKE(2, 3);

#endif
