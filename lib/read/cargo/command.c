#include "read/cargo/command.h"

#include <stdlib.h>
#include <unistd.h>

#include "base/choice.h"
#include "base/json/json.h"
#include "base/text/private.h"

enum { MAX_ALIAS_DEPTH = 16 };

static const char *const compiling[] = {"build", "check",  "test", "bench",
                                        "run",   "clippy", "rustc"};
static const char *const letters[] = {"b", "c", "t", NULL, "r", NULL, NULL};

static bool
is(const char *a, const char *b)
{
	return a && b && strcmp(a, b) == 0;
}

/* Such as -q or -vv. */
static bool
sets_verbosity(const char *word)
{
	return word[0] == '-' && word[1] && strspn(word + 1, "qv") == strlen(word + 1);
}

/* The position of the first word that is no option of cargo as a whole. */
static size_t
skip_global_options(Words words)
{
	size_t at = words.count && words.items[0][0] == '+';
	for (; at < words.count; at++) {
		Str word = str_from(words.items[at]);
		Str name = str_cut(&word, '=');
		bool is_letter = str_starts(name, STR("-Z")) || str_starts(name, STR("-C"));
		bool has_value = is_letter || str_is_listed(name, "--config --color");
		if (has_value && !word.len && (!is_letter || name.len == 2))
			at++;
		else if (!has_value && !sets_verbosity(words.items[at]) &&
		         !str_is_listed(name, "--offline --locked --frozen --quiet --verbose"))
			break;
	}
	return MIN(at, words.count);
}

/* Removes each use of a one-letter OPTION, such as -m, and returns their values. */
static Words
take_letter(Words *words, const char *option)
{
	Words values = {0};
	size_t kept = 0;
	for (size_t at = 0; at < words->count; at++) {
		const char *word = words->items[at];
		if (strncmp(word, option, 2) != 0 || (!word[2] && at + 1 == words->count))
			words->items[kept++] = word;
		else
			VEC_PUSH(values, word[2] ? word + 2 + (word[2] == '=') : words->items[++at]);
	}
	words->count = kept;
	return values;
}

static bool
compiles(const char *subcommand)
{
	return find_choice(str_from(subcommand), compiling, COUNT_OF(compiling)) < COUNT_OF(compiling);
}

/* What the alias NAME stands for: nothing if it is none. The user's aliases beat cargo's. */
static Words
alias_words(const CargoCommand *command, const char *name, AskConfig *ask)
{
	static Arena arena;
	Words words = {0};
	Str answer = ask(command, "json-value", format_text("alias.%s", name));
	if (!answer.len) {
		for (size_t i = 0; i < COUNT_OF(letters); i++)
			if (is(name, letters[i]))
				WORDS_ADD(&words, compiling[i]);
		return words;
	}
	const Json *alias = json_parse(answer, (Place){"cargo config", 1}, &arena);
	if (alias->type == JSON_ARRAY) {
		for (const Json *word = alias->first; word; word = word->next)
			WORDS_ADD(&words, str_copy(&arena, json_text(word)).ptr);
		return words;
	}
	for (Str rest = json_text(alias); (rest = str_trim(rest)).len;)
		WORDS_ADD(&words, str_copy(&arena, str_cut(&rest, ' ')).ptr);
	return words;
}

/* Cargo lets these two after the subcommand replace those before it, so they are kept in one place.
 */
static void
take_settings(CargoCommand *command, Words *words)
{
	Words configs = option_values(*words, "--config");
	option_remove(words, "--config");
	Words unstable = take_letter(words, "-Z");
	command->configs = configs.count ? configs : command->configs;
	command->unstable = unstable.count ? unstable : command->unstable;
}

static void
add_settings(const CargoCommand *command, Words *words)
{
	for (size_t i = 0; i < command->configs.count; i++)
		WORDS_ADD(words, "--config", command->configs.items[i]);
	for (size_t i = 0; i < command->unstable.count; i++)
		WORDS_ADD(words, format_text("-Z%s", command->unstable.items[i]));
}

/* Moves the start of REST to the command's `before` and `subcommand`, and returns the remainder. */
static Words
take_subcommand(CargoCommand *command, Words rest)
{
	size_t at = skip_global_options(rest);
	words_add_range(&command->before, rest, 0, at);
	take_settings(command, &command->before);
	Words folders = take_letter(&command->before, "-C");
	if (folders.count && chdir(VEC_LAST(folders)) != 0)
		die_errno(VEC_LAST(folders));
	command->subcommand = at < rest.count && rest.items[at][0] != '-' ? rest.items[at++] : "build";
	Words remainder = {0};
	words_add_range(&remainder, rest, at, rest.count);
	return remainder;
}

/* 'cargo run' takes its first operand as the start of the program's own arguments. */
static size_t
count_run_options(Words words)
{
	Words valued = {0};
	WORDS_ADD(&valued, "--bin", "--example", "--package", "-p", "--features", "-F", "--jobs", "-j",
	          "--profile", "--target", "--target-dir", "--manifest-path", "-m", "--lockfile-path",
	          "--message-format", "--config", "--color", "-Z");
	size_t at = 0;
	while (at < words.count && words.items[at][0] == '-')
		at += words_have(valued, words.items[at]) ? 2 : 1;
	free(valued.items);
	return MIN(at, words.count);
}

static void
take_options(CargoCommand *command, Words rest)
{
	size_t end = 0;
	for (; end < rest.count && !is(rest.items[end], "--"); end++)
		if (!str_starts(str_from(rest.items[end]), STR("--timings")))
			VEC_PUSH(command->after, rest.items[end]);
	if (is(command->subcommand, "run")) {
		command->subcommand = "build";
		command->after.count = count_run_options(command->after);
	} else if (is(command->subcommand, "test") || is(command->subcommand, "bench")) {
		if (!words_have(command->after, "--no-run"))
			WORDS_ADD(&command->after, "--no-run");
	} else {
		words_add_range(&command->passed, rest, end, rest.count);
	}
	take_settings(command, &command->after);
	Words manifests = take_letter(&command->after, "-m");
	command->manifest =
	    manifests.count ? VEC_LAST(manifests) : option_value(command->after, "--manifest-path");
	static const char *const places[] = {"--manifest-path", "--target-dir", "--artifact-dir",
	                                     "--out-dir"};
	for (size_t i = 0; i < COUNT_OF(places); i++)
		option_remove(&command->after, places[i]);
}

CargoCommand
command_parse(const char *cargo, Words arguments, AskConfig *ask)
{
	CargoCommand command = {0};
	WORDS_ADD(&command.before, cargo);
	Words rest = take_subcommand(&command, arguments);
	for (int depth = 0; !compiles(command.subcommand); depth++) {
		Words alias = alias_words(&command, command.subcommand, ask);
		if (!alias.count || depth == MAX_ALIAS_DEPTH)
			break;
		words_add_range(&alias, rest, 0, rest.count);
		rest = take_subcommand(&command, alias);
	}
	take_options(&command, rest);
	return command;
}

void
command_check(const CargoCommand *command)
{
	if (!compiles(command->subcommand))
		die("cannot record 'cargo %s'; use %s", command->subcommand,
		    list_choices(compiling, COUNT_OF(compiling)));
	if (words_have(command->after, "--fix"))
		die("cannot record a build with --fix, which changes the sources; leave it out");
}

void
command_add_manifest(const CargoCommand *command, Words *words)
{
	if (command->manifest)
		WORDS_ADD(words, "--manifest-path", command->manifest);
}

Words
command_sibling(const CargoCommand *command, const char *subcommand)
{
	Words words = {0};
	words_add_range(&words, command->before, 0, command->before.count);
	WORDS_ADD(&words, subcommand);
	add_settings(command, &words);
	return words;
}

Words
command_words(const CargoCommand *command, Words options)
{
	Words words = {0};
	words_add_range(&words, command->before, 0, command->before.count);
	WORDS_ADD(&words, command->subcommand);
	command_add_manifest(command, &words);
	words_add_range(&words, command->after, 0, command->after.count);
	add_settings(command, &words);
	words_add_range(&words, options, 0, options.count);
	words_add_range(&words, command->passed, 0, command->passed.count);
	return words;
}

/*
 * Of a setting, only what tunes the compiler is shown; of an absolute path, only the file's name.
 */
static void
describe_word(Buf *text, Str word, bool is_setting)
{
	if (str_eat(&word, STR("--config="))) {
		buf_add(text, STR("--config="));
		is_setting = true;
	}
	const char *equals = str_find(word, STR("="));
	if (is_setting && equals && !str_starts(word, STR("profile.")) &&
	    !str_starts(word, STR("build.jobs")))
		buf_printf(text, "%.*s=...", STR_ARG(str_between(word.ptr, equals)));
	else
		add_without_paths(text, word, &(PathRules){.hides_others = true});
}

char *
command_describe(Words words)
{
	Buf text = {0};
	buf_add(&text, STR("cargo"));
	for (size_t i = 1; i < words.count; i++) {
		buf_add_char(&text, ' ');
		describe_word(&text, str_from(words.items[i]), is(words.items[i - 1], "--config"));
	}
	buf_cstr(&text);
	return text.ptr;
}
