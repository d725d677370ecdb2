#include "base/text/private.h"

#include <inttypes.h>

#include "base/number.h"
#include "base/path.h"

extern char **environ;

/* A PIN has four digits, and a password eight characters. */
enum { SHORTEST_NUMBER = 4, SHORTEST_TEXT = 8 };

/* Whether the slash at AT in TEXT starts a path. It may be glued to an option, as in -L/opt. */
static bool
starts_path(Str text, const char *at)
{
	size_t before = (size_t)(at - text.ptr);
	if (before >= 2 && at[-2] == '-' && (before == 2 || strchr(" ,=\"'", at[-3])))
		return true;
	return !before || !(is_word(at[-1]) || strchr(".-~/", at[-1]));
}

/* Removes the folders from *PATH, which ends where a list or a sentence would go on. */
static bool
eat_folders(Str *path)
{
	const char *last_slash = path->ptr;
	for (size_t i = 1; i < path->len && !strchr(",:;\"'", path->ptr[i]); i++)
		last_slash = path->ptr[i] == '/' ? path->ptr + i : last_slash;
	bool has_folders = last_slash > path->ptr && path->ptr[1] != ' ';
	*path = has_folders ? str_between(last_slash + 1, str_end(*path)) : *path;
	return has_folders;
}

/* What takes the place of the start of *PATH, which is removed. */
static Str
shorten(Str *path, const PathRules *rules)
{
	for (size_t i = 0; i < rules->shortenings.count; i++)
		if (path_eat_folder(path, rules->shortenings.items[i].folder))
			return rules->shortenings.items[i].alias;
	if (rules->hides_others && eat_folders(path))
		return STR(HIDDEN_FOLDERS "/");
	*path = str_skip(*path, 1);
	return STR("/");
}

void
add_without_paths(Buf *out, Str text, const PathRules *rules)
{
	Str rest = text;
	for (const char *slash; rest.len && (slash = memchr(rest.ptr, '/', rest.len));) {
		buf_add(out, str_between(rest.ptr, slash));
		rest = str_between(slash, str_end(text));
		buf_add(out, shorten(&rest, starts_path(text, slash) ? rules : &(PathRules){0}));
	}
	buf_add(out, rest);
}

/* A mangled name holds a constant in hexadecimal, between its type's letter and an underscore. */
Secrets
secrets_find(void)
{
	Secrets secrets = {0};
	for (char **variable = environ; *variable; variable++) {
		Str value = str_from(*variable);
		Str name = str_cut(&value, '=');
		int64_t number;
		if (value.len >= SHORTEST_NUMBER && parse_count(value, &number) && number >= 1000) {
			VEC_PUSH(secrets, (Secret){name, str_from(format_text("%" PRId64, number)), true});
			VEC_PUSH(secrets, (Secret){name, str_from(format_text("%" PRIx64 "_", number)), true});
		} else if (value.len >= SHORTEST_TEXT && !str_starts(value, STR("/"))) {
			VEC_PUSH(secrets, (Secret){name, value, false});
		}
	}
	return secrets;
}

/* The name of a module or a crate is the source's, even if some variable has it too. */
static bool
is_value_at(Str name, const char *at, const Secret *secret)
{
	Str before = str_between(name.ptr, at);
	Str after = str_between(at + secret->spelling.len, str_end(name));
	if (!secret->is_number)
		return !str_find(name, STR("::")) || str_ends(before, STR("\""));
	if (str_ends(secret->spelling, STR("_")))
		return str_starts(name, STR("_R")) && before.len > 2 && strchr("KE", at[-2]);
	return before.len && strchr("< -", at[-1]) && after.len && !is_digit(after.ptr[0]);
}

void
add_without_secrets(Buf *out, Str name, Secrets secrets)
{
	for (Str rest = name; rest.len;) {
		const Secret *first = NULL;
		const char *start = str_end(rest);
		for (const Secret *one = secrets.items; one < secrets.items + secrets.count; one++) {
			const char *at = str_find(rest, one->spelling);
			while (at && !is_value_at(name, at, one))
				at = str_find(str_between(at + 1, str_end(rest)), one->spelling);
			first = at && at < start ? one : first;
			start = at && at < start ? at : start;
		}
		buf_add(out, str_between(rest.ptr, start));
		if (!first)
			return;
		buf_printf(out, "$%.*s", STR_ARG(first->name));
		rest = str_between(start + first->spelling.len, str_end(rest));
	}
}
