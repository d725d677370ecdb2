/* Running a captured unit's rustc again, for a deeper look. It writes only in a scratch folder. */
#ifndef RECORD_REPLAY_H
#define RECORD_REPLAY_H

#include "base/number.h"
#include "base/words.h"

typedef struct {
	const char *capture, *scratch;
	bool check;      /* metadata only */
	bool mono_items; /* have rustc list them */
	bool wants_keys;
	Nanos limit;   /* on the time that those may take */
	Words dropped; /* options of the command to leave out, as option_remove takes them */
	Words flags;   /* appended */
} Replay;

/* Returns rustc's status as waitpid gives it, having shown its messages if it failed. */
int replay_run(const Replay *replay);
/* The same as a check with query keys, as check.h describes it. */
bool replay_with_keys(const Replay *replay);

/* Refuses a folder in which a replay could overwrite someone's files. */
void replay_check_scratch(const char *scratch);

#endif
