#include "read/cargo/rustc.h"

#include <inttypes.h>
#include <stdlib.h>

#include "base/digest.h"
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
	const char *real = out ? realpath(out, NULL) : NULL;
	Str inside = str_from(real ? real : "");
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

Str
rustc_features(Words command)
{
	Buf list = {0};
	Words settings = option_values(command, "--cfg");
	for (size_t i = 0; i < settings.count; i++) {
		Str feature = str_from(settings.items[i]);
		if (str_eat(&feature, STR("feature=\"")) && str_eat_end(&feature, STR("\"")))
			buf_printf(&list, "%s%.*s", list.len ? "," : "", STR_ARG(feature));
	}
	free(settings.items);
	return buf_str(&list);
}

static const char *
setting_or(Words command, const char *option, const char *otherwise)
{
	const char *value = option_value(command, option);
	return value ? value : otherwise;
}

static bool
is_on(const char *value)
{
	return !str_is_listed(str_from(value), "n no off false");
}

/* In the words of a manifest's profile. With "false", rustc optimises within the crate alone. */
static const char *
lto_setting(Words command)
{
	const char *lto = option_value(command, "-Clto");
	if (!lto)
		return option_value(command, "-Clinker-plugin-lto") ? "bitcode" : "false";
	return strcmp(lto, "thin") == 0 ? lto : is_on(lto) ? "fat" : "off";
}

/* Of all -C, -Z and --cfg options, but for those that name a folder or follow from other units. */
static uint32_t
hash_of_flags(Words command)
{
	uint64_t hash = FNV_START;
	for (size_t i = 1; i < command.count; i++) {
		Str flag = str_from(command.items[i]);
		bool is_setting = str_eat(&flag, STR("-C")) || str_eat(&flag, STR("-Z")) ||
		                  str_is_listed(str_from(command.items[i - 1]), "-C -Z --cfg");
		if (is_setting && !str_find(flag, STR("/")) && !str_starts(flag, STR("metadata=")) &&
		    !str_starts(flag, STR("extra-filename=")))
			hash = stable_hash(hash, flag);
	}
	return (uint32_t)(hash ^ hash >> 32);
}

/* Cargo leaves out what equals rustc's default. */
Str
rustc_settings(Words command)
{
	bool incremental = option_value(command, "-Cincremental") != NULL;
	bool unoptimised = strcmp(rustc_opt_level(command), "0") == 0;
	const char *assertions = setting_or(command, "-Cdebug-assertions", unoptimised ? "on" : "off");
	return str_from(
	    format_text("%.*s\t%s\t%d\t%s\t%s\t%s\t%d\t%d\t%s\th%08" PRIx32,
	                STR_ARG(path_base(str_from(setting_or(command, "--target", "host")))),
	                setting_or(command, "-Cdebuginfo", words_have(command, "-g") ? "2" : "0"),
	                incremental, setting_or(command, "-Ccodegen-units", incremental ? "256" : "16"),
	                lto_setting(command), setting_or(command, "-Cpanic", "unwind"),
	                is_on(assertions), is_on(setting_or(command, "-Coverflow-checks", assertions)),
	                setting_or(command, "-Cstrip", "none"), hash_of_flags(command)));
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
