#include "patch/edits.h"

const char *
make_edit(Draft *draft, Edit edit)
{
	static Editor *const editors[EDIT_KIND_COUNT] = {
	    [EDIT_SET] = set_setting,
	    [EDIT_UNSET] = unset_setting,
	    [EDIT_RESTORE] = add_restoring_profile,
	    [EDIT_CONFIG] = set_config,
	    [EDIT_FLAG] = add_flag,
	    [EDIT_REMOVE] = remove_dependency,
	    [EDIT_FEATURE_OFF] = turn_feature_off,
	    [EDIT_FEATURE_ON] = turn_feature_on,
	    [EDIT_BUILD_FEATURE_ON] = turn_feature_on,
	    [EDIT_REQUIRE] = require_version,
	    [EDIT_UPDATE] = update_package,
	    [EDIT_MERGE_TESTS] = merge_tests,
	};
	if (edit_needs_package(edit.kind) && !member_named(draft, edit.package))
		return format_text("the workspace has no member '%.*s'", STR_ARG(edit.package));
	return editors[edit.kind](draft, edit);
}

const char *
finish_edits(Draft *draft, Str *diff)
{
	const char *of_cargo = refresh_lock(draft);
	const char *of_files = draft_close(draft, diff);
	return of_files ? of_files : of_cargo;
}
