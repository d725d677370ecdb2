#include "record/cargo.h"

#include <stdlib.h>
#include <unistd.h>

#include "base/file.h"
#include "base/path.h"
#include "record/process.h"

static Arena arena;

/* Cargo's unstable features are unlocked only for a question, which compiles nothing. */
static Words
unlocked(Words question)
{
	Words words = {0};
	WORDS_ADD(&words, "env", "RUSTC_BOOTSTRAP=1", "CARGO_CACHE_RUSTC_INFO=0");
	words_add_range(&words, question, 0, question.count);
	return words;
}

Str
cargo_setting(const CargoCommand *command, const char *format, const char *key)
{
	Words question = unlocked(command_sibling(command, "config"));
	WORDS_ADD(&question, "-Zunstable-options", "get", "--format", format, key);
	if (strcmp(format, "toml") == 0)
		WORDS_ADD(&question, "--show-origin");
	return str_trim(process_answer(question));
}

/* Under 'cargo cratetime', $CARGO is one toolchain's own, and only rustup's takes a +toolchain. */
CargoCommand
cargo_command(Words arguments)
{
	const char *cargo = getenv("CARGO");
	bool names_toolchain = arguments.count && arguments.items[0][0] == '+';
	return command_parse(cargo && *cargo && !names_toolchain ? cargo : "cargo", arguments,
	                     cargo_setting);
}

/* The answer reads: KEY = "VALUE" # ORIGIN. A file's paths start from the folder above its own. */
const char *
cargo_path_setting(const CargoCommand *command, const char *key)
{
	Str rest = cargo_setting(command, "toml", key);
	if (!str_eat(&rest, str_from(key)) || !str_eat(&rest, STR(" = ")))
		return NULL;
	Place place = {"cargo config", 1};
	Str value = str_eat(&rest, STR("'")) ? str_cut(&rest, '\'')
	                                     : json_text(json_read(&rest, &place, &arena));
	if (!str_find(value, STR("/")))
		return str_copy(&arena, value).ptr;
	str_cut(&rest, '#');
	Str origin = str_trim(rest);
	bool in_file = str_starts(origin, STR("/"));
	return path_resolve(in_file ? path_folder(path_folder(origin)) : str_from(path_absolute(".")),
	                    value);
}

const Json *
cargo_metadata(const CargoCommand *command, const char *copy)
{
	Words question = command_sibling(command, "metadata");
	WORDS_ADD(&question, "--no-deps", "--format-version=1", "--quiet");
	command_add_manifest(command, &question);
	Buf answer = {0};
	int status = process_read(question, STDERR_FILENO, &answer);
	if (status != 0)
		process_end_like(status);
	if (copy)
		file_save(copy, buf_str(&answer));
	return json_parse(buf_str(&answer), (Place){"cargo metadata", 1}, &arena);
}

/* The question makes cargo get the dependencies. Its warnings and errors come again in the build.
 */
static Str
only_downloads(void *unused, Str line)
{
	(void)unused;
	Str rest = str_trim(line);
	Str verb = str_cut(&rest, ' ');
	return str_is_listed(verb, "Blocking Updating Locking Downloading Downloaded") ? line : STR("");
}

Words
cargo_graph_question(const CargoCommand *command, Words options)
{
	Words asking = {0};
	words_add_range(&asking, options, 0, options.count);
	WORDS_ADD(&asking, "-Zunstable-options", "--unit-graph");
	return unlocked(command_words(command, asking));
}

size_t
cargo_save_unit_graph(const CargoCommand *command, Words options, const char *path)
{
	int messages[2];
	pipe_open(messages);
	Streams streams = {file_create(path), messages[1]};
	pid_t child = process_start(cargo_graph_question(command, options), streams);
	close(streams.out);
	close(streams.err);
	tether_child(child);
	pipe_relay(&(Relay){messages[0], STDERR_FILENO, only_downloads, NULL});
	Str text = file_map(path);
	if (process_wait(child) != 0 || !str_starts(text, STR("{"))) {
		unlink(path);
		return 0;
	}
	size_t count = 0;
	const Json *graph = json_parse(text, (Place){path, 1}, &arena);
	for (const Json *unit = json_elements(json_get(graph, "units")); unit; unit = unit->next)
		count++;
	return count;
}

/* The answer reads: NAME (directory override for 'FOLDER'). Without rustup there is none. */
void
cargo_keep_toolchain(void)
{
	Words question = {0};
	WORDS_ADD(&question, "env", "RUSTUP_AUTO_INSTALL=0", "rustup", "show", "active-toolchain");
	Str answer = process_answer(question);
	if (str_find(answer, STR("directory override for")))
		env_set("RUSTUP_TOOLCHAIN",
		        format_text("%.*s", (int)strcspn(answer.ptr, " \n"), answer.ptr));
}
