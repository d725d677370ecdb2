#include "read/source/scan.h"

#include <stdlib.h>

#include "read/source/tokens.h"

typedef struct {
	Str rest;
	const char *item_start;     /* where the item before ended */
	const char *word, *counted; /* the keyword at hand, and how far lines have been counted */
	size_t line;
	Declarations found;
	VEC(bool) braces; /* for each open one, whether it is a module's */
} SourceScanner;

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
	for (; scanner->counted < scanner->word; scanner->counted++)
		scanner->line += *scanner->counted == '\n';
	VEC_PUSH(scanner->found,
	         (Declaration){kind, name, str_between(scanner->item_start, scanner->word),
	                       str_between(scanner->word, scanner->rest.ptr), scanner->line});
	scanner->item_start = scanner->rest.ptr;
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
	scanner->rest = rest;
	skip_item(&scanner->rest);
	declare(scanner, DECLARES_ITEM, name);
}

static void
read_word(SourceScanner *scanner, Str word)
{
	if (str_equal(word, STR("mod"))) {
		read_module(scanner);
	} else if (str_equal(word, STR("impl"))) {
		skip_item(&scanner->rest);
		declare(scanner, DECLARES_IMPL, word);
	} else if (str_equal(word, STR("macro_rules")) && eat_token(&scanner->rest, STR("!"))) {
		Str name = next_token(&scanner->rest);
		skip_item(&scanner->rest);
		declare(scanner, DECLARES_MACRO, name);
	} else if (str_equal(word, STR("include")) && eat_token(&scanner->rest, STR("!"))) {
		declare(scanner, INCLUDES_FILE, word);
	} else if (str_equal(word, STR("path")) && eat_token(&scanner->rest, STR("="))) {
		Str path = next_token(&scanner->rest);
		if (str_eat(&path, STR("\"")) && str_eat_end(&path, STR("\"")))
			VEC_PUSH(scanner->found, (Declaration){NAMES_PATH, .name = path});
	} else if (introduces_item(word)) {
		read_item(scanner);
	}
}

Declarations
scan_source(Str source)
{
	SourceScanner scanner = {source, source.ptr, .counted = source.ptr, .line = 1};
	while (scanner.rest.len) {
		Str token = next_token(&scanner.rest);
		scanner.word = token.ptr;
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
