#include "read/source/scan.h"

#include <stdlib.h>

#include "read/rust/syntax.h"

typedef struct {
	Str rest;
	Declarations found;
	VEC(bool) braces; /* for each open one, whether it is a module's */
} SourceScanner;

static void
skip_block_comment(Str *rest)
{
	for (size_t depth = 1; depth && rest->len;) {
		if (str_eat(rest, STR("/*")))
			depth++;
		else if (str_eat(rest, STR("*/")))
			depth--;
		else
			*rest = str_skip(*rest, 1);
	}
}

static void
skip_blanks(Str *rest)
{
	for (;;) {
		while (rest->len && (unsigned char)rest->ptr[0] <= ' ')
			*rest = str_skip(*rest, 1);
		if (str_eat(rest, STR("//")))
			str_cut(rest, '\n');
		else if (str_eat(rest, STR("/*")))
			skip_block_comment(rest);
		else
			return;
	}
}

/* If *REST is at the hashes or quote of a raw string, steps over that string. */
static void
skip_raw_string(Str *rest)
{
	size_t hashes = 0;
	while (hashes < rest->len && rest->ptr[hashes] == '#')
		hashes++;
	Str marks = {rest->ptr, hashes};
	Str body = str_skip(*rest, hashes);
	if (!str_eat(&body, STR("\"")))
		return;
	do
		str_cut(&body, '"');
	while (body.len && !str_eat(&body, marks));
	*rest = body;
}

static Str
next_token(Str *rest)
{
	skip_blanks(rest);
	if (rest->len > 2 && is_word(rest->ptr[2]))
		str_eat(rest, STR("r#"));
	Str token = {rest->ptr, token_length(*rest)};
	*rest = str_skip(*rest, token.len);
	if (str_is_listed(token, "r br cr"))
		skip_raw_string(rest);
	return token;
}

static bool
eat_token(Str *rest, Str expected)
{
	Str after = *rest;
	if (!str_equal(next_token(&after), expected))
		return false;
	*rest = after;
	return true;
}

/* Steps over the rest of an item: to a semicolon or through a block, outside other brackets. */
static void
skip_item(Str *rest)
{
	for (size_t depth = 0; rest->len;) {
		Str before = *rest;
		Str token = next_token(rest);
		char c = (char)(token.len == 1 ? token.ptr[0] : ' ');
		if (c == '(' || c == '[' || c == '{') {
			depth++;
		} else if (c == ')' || c == ']' || c == '}') {
			*rest = depth ? *rest : before;
			if (!depth || (!--depth && c == '}'))
				return;
		} else if (c == ';' && !depth) {
			return;
		}
	}
}

static void
declare(SourceScanner *scanner, DeclarationKind kind, Str name)
{
	VEC_PUSH(scanner->found, (Declaration){kind, name});
}

static void
read_module(SourceScanner *scanner)
{
	Str name = next_token(&scanner->rest);
	if (eat_token(&scanner->rest, STR("{"))) {
		declare(scanner, OPENS_MODULE, name);
		VEC_PUSH(scanner->braces, true);
	} else if (eat_token(&scanner->rest, STR(";"))) {
		declare(scanner, DECLARES_MODULE, name);
	}
}

static bool
introduces_item(Str word)
{
	return str_is_listed(word, "fn struct enum union trait type const static");
}

static void
read_item(SourceScanner *scanner)
{
	Str rest = scanner->rest;
	eat_token(&rest, STR("mut"));
	Str name = next_token(&rest);
	if (!name.len || !is_word(name.ptr[0]) || introduces_item(name) ||
	    str_is_listed(name, "unsafe extern"))
		return;
	declare(scanner, DECLARES_ITEM, name);
	scanner->rest = rest;
	skip_item(&scanner->rest);
}

static void
read_word(SourceScanner *scanner, Str word)
{
	if (str_equal(word, STR("mod"))) {
		read_module(scanner);
	} else if (str_equal(word, STR("impl")) || str_equal(word, STR("macro_rules"))) {
		skip_item(&scanner->rest);
	} else if (str_equal(word, STR("include")) && eat_token(&scanner->rest, STR("!"))) {
		declare(scanner, INCLUDES_FILE, word);
	} else if (str_equal(word, STR("path")) && eat_token(&scanner->rest, STR("="))) {
		Str path = next_token(&scanner->rest);
		if (str_eat(&path, STR("\"")) && str_eat_end(&path, STR("\"")))
			declare(scanner, NAMES_PATH, path);
	} else if (introduces_item(word)) {
		read_item(scanner);
	}
}

Declarations
scan_source(Str source)
{
	SourceScanner scanner = {.rest = source};
	while (scanner.rest.len) {
		Str token = next_token(&scanner.rest);
		if (str_equal(token, STR("{")))
			VEC_PUSH(scanner.braces, false);
		else if (str_equal(token, STR("}")) && scanner.braces.count &&
		         scanner.braces.items[--scanner.braces.count])
			declare(&scanner, CLOSES_MODULE, token);
		else if (token.len && is_word(token.ptr[0]))
			read_word(&scanner, token);
	}
	free(scanner.braces.items);
	return scanner.found;
}
