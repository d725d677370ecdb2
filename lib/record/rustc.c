#include "record/rustc.h"

#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

#include "base/file.h"
#include "read/cargo/rustc.h"
#include "record/capture.h"

/* Between these releases, unlocking a stable rustc switches it to v0 symbol names. */
enum { NIGHTLY_MANGLES_V0 = 93, STABLE_MANGLES_V0 = 97 };

static void
save_version(Words command, const char *path)
{
	Words question = {0};
	words_add_range(&question, command, 0, rustc_program_count(command));
	WORDS_ADD(&question, "-vV");
	Buf answer = {0};
	if (process_read(question, STDERR_FILENO, &answer) != 0)
		die("'%s -vV' failed", question.items[0]);
	/* Other units may be reading it. */
	const char *draft = format_text("%s.%ld", path, (long)getpid());
	file_save(draft, buf_str(&answer));
	if (rename(draft, path) != 0)
		die_errno(path);
}

Release
rustc_release(Words command, const char *work)
{
	const char *path = format_text("%s/rustc-version", work);
	if (access(path, F_OK) != 0)
		save_version(command, path);
	for (Str rest = file_map(path); rest.len;) {
		Str line = str_cut(&rest, '\n');
		Release release = {.nightly =
		                       str_find(line, STR("-nightly")) || str_find(line, STR("-dev"))};
		if (str_eat(&line, STR("release: 1.")) && parse_count(str_cut(&line, '.'), &release.minor))
			return release;
	}
	die("'%s -vV' names no release of Rust 1", command.items[0]);
}

static bool
is_unlocked(const char *crate, Release release)
{
	const char *setting = getenv("RUSTC_BOOTSTRAP");
	Str names = str_from(setting ? setting : "");
	if (str_equal(names, STR("-1")))
		return false;
	bool unlocked = release.nightly || str_equal(names, STR("1"));
	while (names.len)
		unlocked |= str_equal(str_cut(&names, ','), str_from(crate));
	return unlocked;
}

bool
rustc_unlock(Words *command, Release release, bool wants_v0)
{
	const char *crate = option_value(*command, "--crate-name");
	bool was_locked = !is_unlocked(crate, release);
	/* Ours go right after the crate's name, so that the user's own settings win. */
	size_t start = MIN(rustc_program_count(*command) + 2, command->count);
	Words unlocked = {0};
	words_add_range(&unlocked, *command, 0, start);
	if (was_locked) {
		/* Unlike "1", a name unlocks no cargo or rustc that a procedural macro may start. */
		env_set("RUSTC_BOOTSTRAP", crate);
		WORDS_ADD(&unlocked, "-Zallow-features=");
	}
	bool switches = was_locked && release.minor >= NIGHTLY_MANGLES_V0 &&
	                release.minor < STABLE_MANGLES_V0 && !release.nightly;
	if (wants_v0)
		WORDS_ADD(&unlocked, "-Csymbol-mangling-version=v0");
	else if (switches && !option_value(*command, "-Cinstrument-coverage")) /* that asks for v0 */
		WORDS_ADD(&unlocked, "-Zunstable-options", "-Csymbol-mangling-version=legacy");
	words_add_range(&unlocked, *command, start, command->count);
	*command = unlocked;
	return was_locked;
}

void
rustc_become(Words command, const char *folder)
{
	process_become(command);
	size_t programs = rustc_program_count(command);
	Buf lines = {0};
	for (size_t i = programs; i < command.count; i++)
		buf_printf(&lines, "%s\n", command.items[i]);
	const char *word = format_text("@%s/arguments", folder);
	file_save(word + 1, buf_str(&lines));
	command.count = programs;
	WORDS_ADD(&command, word);
	process_become(command);
	die_errno(command.items[0]);
}

pid_t
rustc_start(Words command, Streams streams, const char *folder)
{
	pid_t child = process_fork(streams);
	if (!child)
		rustc_become(command, folder);
	return child;
}
