/* Carrying out the edits of a remedy in a draft. */
#ifndef PATCH_EDITS_H
#define PATCH_EDITS_H

#include "patch/draft.h"

/* Returns null, or why the edit is not made. The draft is then as it was. */
typedef const char *Editor(Draft *draft, Edit edit);

Editor make_edit;

/* Brings the lock file in step after the last edit, and closes the draft as draft_close does. */
const char *finish_edits(Draft *draft, Str *diff);

/* In settings.c. */
Editor set_setting, unset_setting, add_restoring_profile, set_config, add_flag;
/* In dependencies.c. */
Editor remove_dependency, require_version;
/* In features.c. */
Editor turn_feature_off, turn_feature_on;
/* In lock.c. The second returns null, or what cargo objected to. */
Editor update_package;
const char *refresh_lock(Draft *draft);
/* In tests.c. */
Editor merge_tests;

#endif
