#include "read/cargo/rustc.h"

#include <stdlib.h>

#include "base/file.h"
#include "base/path.h"

Words
rustc_expand(Words command)
{
	Words expanded = {0};
	for (size_t i = 0; i < command.count; i++) {
		if (command.items[i][0] != '@') {
			VEC_PUSH(expanded, command.items[i]);
			continue;
		}
		LineReader lines = lines_open(command.items[i] + 1);
		for (Str line; lines_next(&lines, &line);)
			VEC_PUSH(expanded, format_text("%.*s", STR_ARG(line)));
		lines_close(&lines);
	}
	return expanded;
}

size_t
rustc_program_count(Words command)
{
	size_t count = 0;
	while (count < command.count && command.items[count][0] != '-')
		count++;
	return count;
}

/* Whether WORD is in a comma-separated list that OPTION has. */
static bool
lists(Words command, const char *option, Str word)
{
	Words values = option_values(command, option);
	bool found = false;
	for (size_t i = 0; i < values.count; i++)
		for (Str rest = str_from(values.items[i]); rest.len;)
			found |= str_equal(str_cut(&rest, ','), word);
	free(values.items);
	return found;
}

bool
rustc_is_unit(Words command, Words environment, const char *target_folder)
{
	const char *out = option_value(command, "--out-dir");
	Str inside = str_from(out ? out : "");
	return words_lookup(environment, "CARGO_CRATE_NAME") && option_value(command, "--crate-name") &&
	       lists(command, "--json", STR("artifacts")) &&
	       path_eat_folder(&inside, str_from(target_folder));
}

UnitKind
kind_with_crate_type(UnitKind kind, Str crate_type)
{
	if (str_equal(crate_type, STR("lib")) || str_equal(crate_type, STR("rlib")))
		return kind;
	if (str_equal(crate_type, STR("proc-macro")))
		return UNIT_PROC_MACRO;
	return str_equal(crate_type, STR("bin")) ? UNIT_BIN : UNIT_DYLIB;
}

/* A test without a harness has no --test, but like any test it has no crate type. */
bool
rustc_is_test(Words command)
{
	return words_have(command, "--test") || !option_value(command, "--crate-type");
}

UnitKind
rustc_kind(Words command, Words environment)
{
	if (!lists(command, "--emit", STR("link")))
		return UNIT_CHECK;
	if (rustc_is_test(command))
		return UNIT_TEST;
	UnitKind kind = UNIT_LIB;
	Words types = option_values(command, "--crate-type");
	for (size_t i = 0; i < types.count; i++)
		kind = kind_with_crate_type(kind, str_from(types.items[i]));
	free(types.items);
	Str crate = str_from(option_value(command, "--crate-name"));
	bool is_script = kind == UNIT_BIN && str_starts(crate, STR("build_script_")) &&
	                 !words_lookup(environment, "CARGO_BIN_NAME");
	return is_script ? UNIT_BUILD_SCRIPT : kind;
}

const char *
rustc_opt_level(Words command)
{
	const char *level = option_value(command, "-Copt-level");
	if (level)
		return level;
	return words_have(command, "-O") ? "3" : "0";
}

/* Cargo puts it after the crate's name, with nothing between but flags of one word. */
const char *
rustc_source(Words command)
{
	for (size_t i = rustc_program_count(command) + 2; i < command.count; i++)
		if (command.items[i][0] != '-')
			return command.items[i];
	return "";
}

char *
rustc_output(Words command, const char *prefix, const char *suffix)
{
	const char *hash = option_value(command, "-Cextra-filename");
	return format_text("%s/%s%s%s%s", option_value(command, "--out-dir"), prefix,
	                   option_value(command, "--crate-name"), hash ? hash : "", suffix);
}
