#include "patch/mentions.h"

#include <stdlib.h>
#include <unistd.h>

#include "base/file.h"
#include "base/folder.h"
#include "base/path.h"
#include "read/source/tokens.h"

/* A link may lead in a circle, so the search ends at a depth that no module tree has. */
enum { MOST_DEPTH = 16 };

static void
add_sources(Words *files, const char *folder, int depth) /* NOLINT(misc-no-recursion): limited */
{
	Words entries = folder_list_all(folder);
	for (const char **path = entries.items; path < entries.items + entries.count; path++) {
		Str name = path_base(str_from(*path));
		if (name.ptr[0] == '.' || str_equal(name, STR("node_modules")) || access(*path, R_OK) != 0)
			continue;
		if (!is_folder(*path)) {
			if (str_ends(name, STR(".rs")) || str_ends(name, STR(".md")))
				VEC_PUSH(*files, *path);
		} else if (depth < MOST_DEPTH && !has_file(*path, "Cargo.toml") &&
		           !has_file(*path, "CACHEDIR.TAG") && (depth || !str_equal(name, STR("target")))) {
			add_sources(files, *path, depth + 1);
		}
	}
}

Words
source_files(Str folder)
{
	Words files = {0};
	add_sources(&files, format_text("%.*s", STR_ARG(folder)), 0);
	return files;
}

const char *
first_holder(Words files, Str text)
{
	for (size_t i = 0; i < files.count; i++) {
		Str source = file_map(files.items[i]);
		bool holds = str_ends(str_from(files.items[i]), STR(".rs")) && str_find(source, text);
		file_unmap(source);
		if (holds)
			return files.items[i];
	}
	return NULL;
}

/* As the start of a path, in a declaration, or alone in a string, as attributes name crates. */
static bool
names_crate(Str text, Str name)
{
	const char *start = text.ptr;
	for (const char *at; (at = str_find(text, name));
	     text = str_between(at + name.len, str_end(text))) {
		Str before = str_between(start, at);
		Str after = str_between(at + name.len, str_end(text));
		if ((before.len && is_word(at[-1])) || (after.len && is_word(after.ptr[0])))
			continue;
		if (str_starts(after, STR("::")) || str_starts(after, STR(" as ")) ||
		    str_ends(before, STR("use ")) || str_ends(before, STR("use ::")) ||
		    str_ends(before, STR("crate ")) ||
		    (str_ends(before, STR("= \"")) && str_starts(after, STR("\""))))
			return true;
	}
	return false;
}

/* Removes an item from *REST: up to its semicolon, or the end of its braces. */
static void
skip_item(Str *rest)
{
	for (int depth = 0; rest->len;) {
		Str token = next_token(rest);
		depth += str_is_listed(token, "( [ {") - str_is_listed(token, ") ] }");
		if (depth < 0 || (!depth && str_is_listed(token, "; , }")))
			return;
	}
}

/* SOURCE without its comments and the items that are only for tests. The caller frees it. */
static Buf
code_of(Str source)
{
	Buf code = {0};
	for (Str rest = source; rest.len;) {
		const char *last_end = rest.ptr;
		Str token = next_token(&rest);
		Str from_token = str_between(token.ptr, str_end(source));
		if (str_starts(from_token, STR("#![cfg(test)]")) &&
		    !memchr(source.ptr, '{', (size_t)(token.ptr - source.ptr)))
			break;
		if (str_starts(from_token, STR("#[cfg(test)]")) || str_starts(from_token, STR("#[test]"))) {
			skip_item(&rest);
			continue;
		}
		buf_add(&code, token.ptr > last_end ? STR(" ") : STR(""));
		buf_add(&code, str_between(token.ptr, str_end(source) - rest.len));
	}
	return code;
}

static bool
is_for_tests(Str folder, Str path)
{
	path_eat_folder(&path, folder);
	Str rest = path;
	return str_is_listed(str_cut(&rest, '/'), "tests benches examples") ||
	       str_ends(path, STR(".md")) || str_equal(path_base(path), STR("tests.rs"));
}

Mention
find_mention(Str folder, Words files, Str name, const char **where)
{
	Mention strongest = MENTION_NONE;
	for (size_t i = 0; i < files.count && strongest < MENTION_IN_CODE; i++) {
		Str source = file_map(files.items[i]);
		if (names_crate(source, name)) {
			Buf code = is_for_tests(folder, str_from(files.items[i])) ? (Buf){0} : code_of(source);
			strongest = names_crate(buf_str(&code), name) ? MENTION_IN_CODE : MENTION_IN_TESTS;
			*where = files.items[i];
			free(code.ptr);
		}
		file_unmap(source);
	}
	return strongest;
}
