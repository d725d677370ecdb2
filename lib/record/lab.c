#include "record/lab.h"

#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

#include "base/file.h"
#include "base/path.h"
#include "base/text/plain.h"
#include "record/capture.h"
#include "record/cargo.h"
#include "record/copy/copy.h"
#include "record/copy/git.h"
#include "record/process.h"
#include "record/wrap.h"

/* Cargo may rewrite the lock file once a patch is in, after which the patch would not come out. */
struct AppliedPatch {
	const char *path;
	Str lock_before, lock_after;
};

ChangeStack
stack_with(ChangeStack below, const char *patch)
{
	ChangeStack stack = {.configs = below.configs};
	words_add_range(&stack.patches, below.patches, 0, below.patches.count);
	VEC_PUSH(stack.patches, patch);
	return stack;
}

static char *
in_work(const Lab *lab, const char *name)
{
	return format_text("%s/%s", lab->site.work, name);
}

/* A recent 'cargo clean' refuses a folder without this mark. */
static void
mark_target(const Lab *lab)
{
	file_save(in_work(lab, "target/CACHEDIR.TAG"),
	          STR("Signature: 8a477f597d28d172789f06886806bc55\n"));
}

Lab *
lab_open(const char *work, const char *self, Words arguments)
{
	Lab *lab = xcalloc(1, sizeof *lab);
	lab->wrapper = path_resolve(str_from(path_absolute(self)), STR("../../rustc-wrap"));
	work = path_absolute(work);
	if (!*copy_tree_of(work))
		die("%s: this work folder has no private copy", work);
	lab->command = cargo_command(arguments);
	lab->own_configs = lab->command.configs.count;
	lab->site = site_enter(work, &lab->command);
	lab->root =
	    format_text("%.*s", STR_ARG(json_text(json_need(lab->site.metadata, "workspace_root"))));
	const char *top = git_top(copy_original(lab->site.tree, str_from(lab->root)).ptr);
	lab->top = top ? format_text("%s%s", lab->site.tree, top) : lab->root;
	env_set("RUSTC_WRAPPER", lab->site.wrapper ? lab->site.wrapper : "");
	env_set("CARGO_TERM_COLOR", "never");
	mark_target(lab);
	return lab;
}

bool
lab_run(const Lab *lab, Words command)
{
	Streams streams = {file_create(in_work(lab, "output.txt")),
	                   file_create(in_work(lab, "messages.txt"))};
	int status = process_wait(process_start(command, streams));
	close(streams.out);
	close(streams.err);
	return status == 0;
}

Str
lab_output(const Lab *lab)
{
	return file_read(in_work(lab, "output.txt"));
}

Str
lab_messages(const Lab *lab)
{
	return text_without(file_read(in_work(lab, "messages.txt")), str_from(lab->site.tree));
}

const char *
lab_failure(const Lab *lab)
{
	Str last = STR("it gave no message");
	for (Str rest = lab_messages(lab); rest.len;) {
		Str line = str_cut(&rest, '\n');
		if (str_starts(line, STR("error")))
			return format_text("%.*s", STR_ARG(str_trim(str_after(line, STR(":")))));
		last = str_trim(line).len ? str_trim(line) : last;
	}
	return format_text("%.*s", STR_ARG(last));
}

/* Outside a repository, git changes only the files, and never writes through a link. */
static bool
apply(const Lab *lab, const char *patch, bool reverses)
{
	Words command = {0};
	WORDS_ADD(&command, "git", "-C", lab->top, "--git-dir=/dev/null", "apply",
	          "--whitespace=nowarn", patch, reverses ? "--reverse" : NULL);
	return lab_run(lab, command);
}

static void
restore_lock(const Lab *lab, Str text)
{
	if (text.len && !str_equal(text, file_read(lab->site.lock)))
		file_save(lab->site.lock, text);
}

static void
take_out_last(Lab *lab)
{
	struct AppliedPatch patch = lab->applied.items[--lab->applied.count];
	restore_lock(lab, patch.lock_after);
	if (!apply(lab, patch.path, true))
		die("a change cannot be undone, as the build altered its files: %s", lab_failure(lab));
	restore_lock(lab, patch.lock_before);
}

bool
lab_switch(Lab *lab, ChangeStack stack)
{
	lab->command.configs.count = lab->own_configs;
	words_add_range(&lab->command.configs, stack.configs, 0, stack.configs.count);
	size_t kept = 0;
	while (kept < MIN(lab->applied.count, stack.patches.count) &&
	       strcmp(lab->applied.items[kept].path, stack.patches.items[kept]) == 0)
		kept++;
	while (lab->applied.count > kept)
		take_out_last(lab);
	for (; kept < stack.patches.count; kept++) {
		struct AppliedPatch patch = {stack.patches.items[kept],
		                             .lock_before = file_read(lab->site.lock)};
		if (!apply(lab, patch.path, false))
			return false;
		patch.lock_after = file_read(lab->site.lock);
		VEC_PUSH(lab->applied, patch);
	}
	return true;
}

CargoCommand
lab_sibling(const Lab *lab, const char *subcommand)
{
	const CargoCommand *own = &lab->command;
	CargoCommand command = {.subcommand = subcommand,
	                        .configs = own->configs,
	                        .unstable = own->unstable,
	                        .manifest = own->manifest};
	for (const char **word = own->before.items; word < own->before.items + own->before.count;
	     word++)
		if (!str_is_listed(str_from(*word), "--locked --frozen --offline"))
			VEC_PUSH(command.before, *word);
	if (words_have(own->before, "--offline") || words_have(own->before, "--frozen") ||
	    words_have(own->after, "--offline") || words_have(own->after, "--frozen"))
		WORDS_ADD(&command.before, "--offline");
	return command;
}

/* They lie in each profile's folder, which may be within that of a platform. */
static void
remove_caches(const char *target)
{
	Words folders = folder_list(target);
	for (size_t i = 0, outer = folders.count; i < folders.count; i++) {
		folder_remove(format_text("%s/incremental", folders.items[i]));
		if (i < outer && !has_file(folders.items[i], ".cargo-lock")) {
			Words inner = folder_list_all(folders.items[i]);
			words_add_range(&folders, inner, 0, inner.count);
		}
	}
}

bool
lab_capture(const Lab *lab, const CargoCommand *command)
{
	remove_caches(in_work(lab, "target"));
	capture_clear(lab->site.work);
	wrap_prepare(lab->site.work, lab->wrapper, lab->site.wrapper);
	bool succeeded = lab_run(lab, command_words(command, site_options(&lab->site, "")));
	wrap_cancel();
	return succeeded;
}

void
lab_empty_target(const Lab *lab)
{
	folder_remove(in_work(lab, "target"));
	folder_make(in_work(lab, "target"), USUAL_FOLDER);
	mark_target(lab);
}

void
lab_say(const char *verb, const char *format, ...)
{
	char text[1000];
	va_list arguments;
	va_start(arguments, format);
	vsnprintf(text, sizeof text, format, arguments);
	va_end(arguments);
	blank_controls(text, strlen(text));
	fprintf(stderr, "%12s %s\n", verb, text);
}
