#include "base/toml.h"

#include "base/buf.h"

typedef struct {
	Str text, rest;
	const char *file;
	size_t depth;
} TomlParser;

static _Noreturn void
refuse(const TomlParser *parser, const char *fault)
{
	Place place = {parser->file, 1};
	for (size_t i = 0; i < parser->text.len - parser->rest.len; i++)
		place.line += parser->text.ptr[i] == '\n';
	die_at(place, "this is not TOML: %s", fault);
}

static void
expect(TomlParser *parser, Str mark, const char *fault)
{
	if (!str_eat(&parser->rest, mark))
		refuse(parser, fault);
}

/* Removes the text up to the first of STOPS, or as far as it is made of them if AMONG. */
static Str
take(TomlParser *parser, const char *stops, bool among)
{
	Str taken = {parser->rest.ptr, 0};
	while (taken.len < parser->rest.len && taken.ptr[taken.len] &&
	       (strchr(stops, taken.ptr[taken.len]) != NULL) == among)
		taken.len++;
	parser->rest = str_skip(parser->rest, taken.len);
	return taken;
}

/* Skips blanks and a comment, and if ACROSS_LINES, any number of lines of them. */
static void
skip_space(TomlParser *parser, bool across_lines)
{
	do {
		take(parser, across_lines ? " \t\r\n" : " \t", true);
	} while (str_starts(parser->rest, STR("#")) && take(parser, "\r\n", false).len);
}

static uint64_t
read_hex(TomlParser *parser, size_t digits)
{
	static const char hex[] = "0123456789abcdef";
	uint64_t number = 0;
	for (; digits; digits--) {
		const char *digit = parser->rest.len ? strchr(hex, parser->rest.ptr[0] | 0x20) : NULL;
		if (!digit)
			refuse(parser, "an escape lacks its digits");
		number = number << 4 | (uint64_t)(digit - hex);
		parser->rest = str_skip(parser->rest, 1);
	}
	return number;
}

/* A backslash at the end of a line joins it to the next word. */
static void
read_escape(TomlParser *parser, Buf *text)
{
	static const char letters[] = "btnfre\"\\", meanings[] = "\b\t\n\f\r\x1b\"\\";
	if (take(parser, " \t\r\n", true).len)
		return;
	char letter = (char)(parser->rest.len ? parser->rest.ptr[0] : 0);
	const char *known = letter ? strchr(letters, letter) : NULL;
	if (!known && letter != 'x' && letter != 'u' && letter != 'U')
		refuse(parser, "a backslash starts no known escape");
	parser->rest = str_skip(parser->rest, 1);
	if (known)
		buf_add_char(text, meanings[known - letters]);
	else
		buf_add_code_point(text, read_hex(parser, letter == 'x' ? 2 : letter == 'u' ? 4 : 8));
}

static Str
read_string(TomlParser *parser)
{
	bool is_literal = parser->rest.ptr[0] == '\'';
	Str triple = is_literal ? STR("'''") : STR("\"\"\"");
	Str quote = {triple.ptr, str_starts(parser->rest, triple) ? triple.len : 1};
	parser->rest = str_skip(parser->rest, quote.len);
	if (quote.len > 1 && !str_eat(&parser->rest, STR("\r\n")))
		str_eat(&parser->rest, STR("\n"));
	for (Buf text = {0};;) {
		buf_add(&text, take(parser, is_literal ? "'\n" : "\"\\\n", false));
		/* Of more than three quotes, the last three close the string. */
		bool is_last =
		    quote.len == 1 || !str_starts(str_skip(parser->rest, parser->rest.len > 0), quote);
		if (is_last && str_eat(&parser->rest, quote))
			return buf_str(&text);
		if (!parser->rest.len || (quote.len == 1 && parser->rest.ptr[0] == '\n'))
			refuse(parser, "a string is not closed");
		char next = parser->rest.ptr[0];
		parser->rest = str_skip(parser->rest, 1);
		if (next == '\\')
			read_escape(parser, &text);
		else
			buf_add_char(&text, next);
	}
}

static bool
is_at_string(const TomlParser *parser)
{
	return str_starts(parser->rest, STR("\"")) || str_starts(parser->rest, STR("'"));
}

/* One part of a key, with the blanks around it. */
static Str
read_name(TomlParser *parser)
{
	take(parser, " \t", true);
	bool is_quoted = is_at_string(parser);
	Str name = is_quoted ? read_string(parser) : take(parser, " \t\r\n.=#,[]{}\"'", false);
	if (!is_quoted && !name.len)
		refuse(parser, "a key is missing");
	take(parser, " \t", true);
	return name;
}

static Toml *
add_child(Toml *parent, Str key, TomlType type)
{
	Toml *child = xcalloc(1, sizeof *child);
	*child = (Toml){.type = type, .key = key};
	*(parent->last ? &parent->last->next : &parent->first) = child;
	return parent->last = child;
}

static Toml *
find_child(const Toml *table, Str key)
{
	Toml *child = table->first;
	while (child && !str_equal(child->key, key))
		child = child->next;
	return child;
}

/* Reads a key, and returns the table that its last part, NAME, belongs in. */
static Toml *
read_key(TomlParser *parser, Toml *table, TomlType made_as, Str *name)
{
	size_t depth = parser->depth;
	for (*name = read_name(parser); str_eat(&parser->rest, STR(".")); *name = read_name(parser)) {
		Toml *inner = find_child(table, *name);
		table = inner ? inner : add_child(table, *name, made_as);
		table = table->type == TOML_SECTIONS ? table->last : table;
		if (table->type <= TOML_INLINE)
			refuse(parser, "a key leads into a value");
		if (++depth > TOML_MAX_DEPTH)
			refuse(parser, "a key has too many parts");
	}
	return table;
}

static void read_value(TomlParser *parser, Toml *value);

static void
read_entry(TomlParser *parser, Toml *table) /* NOLINT(misc-no-recursion): the depth is limited */
{
	const char *start = parser->rest.ptr;
	Str name;
	table = read_key(parser, table, TOML_DOTTED, &name);
	if (find_child(table, name))
		refuse(parser, "a key is given twice");
	expect(parser, STR("="), "a key has no '='");
	take(parser, " \t", true);
	Toml *value = add_child(table, name, TOML_BARE);
	read_value(parser, value);
	value->entry = str_between(start, parser->rest.ptr);
}

static void
read_list(TomlParser *parser, Toml *list, Str closer) /* NOLINT(misc-no-recursion): as above */
{
	if (++parser->depth > TOML_MAX_DEPTH)
		refuse(parser, "values nest too deeply");
	for (skip_space(parser, true); !str_eat(&parser->rest, closer); skip_space(parser, true)) {
		if (list->type == TOML_INLINE)
			read_entry(parser, list);
		else
			read_value(parser, add_child(list, STR(""), TOML_BARE));
		skip_space(parser, true);
		if (!str_starts(parser->rest, closer))
			expect(parser, STR(","), "a list goes on without a comma");
	}
	parser->depth--;
}

static void
read_value(TomlParser *parser, Toml *value) /* NOLINT(misc-no-recursion): as above */
{
	const char *start = parser->rest.ptr;
	if (is_at_string(parser)) {
		value->type = TOML_STRING;
		value->text = read_string(parser);
	} else if (str_eat(&parser->rest, STR("["))) {
		value->type = TOML_ARRAY;
		read_list(parser, value, STR("]"));
	} else if (str_eat(&parser->rest, STR("{"))) {
		value->type = TOML_INLINE;
		read_list(parser, value, STR("}"));
	} else {
		value->text = str_trim(take(parser, "\r\n#,=[]{}\"'", false));
		if (!value->text.len)
			refuse(parser, "a value is missing");
		parser->rest = str_between(str_end(value->text), str_end(parser->text));
	}
	value->entry = value->written = str_between(start, parser->rest.ptr);
}

static Toml *
read_header(TomlParser *parser, Toml *document)
{
	const char *start = parser->rest.ptr;
	bool is_repeated = str_starts(parser->rest, STR("[["));
	parser->rest = str_skip(parser->rest, is_repeated ? 2 : 1);
	Str name;
	Toml *parent = read_key(parser, document, TOML_IMPLIED, &name);
	expect(parser, is_repeated ? STR("]]") : STR("]"), "a header is not closed");
	TomlType type = is_repeated ? TOML_SECTIONS : TOML_IMPLIED;
	Toml *table = find_child(parent, name);
	table = table ? table : add_child(parent, name, type);
	if (table->type != type)
		refuse(parser, "a table is given twice");
	table = is_repeated ? add_child(table, STR(""), type) : table;
	table->type = TOML_SECTION;
	table->entry = table->written = str_between(start, parser->rest.ptr);
	return table;
}

const Toml *
toml_parse(Str text, const char *file)
{
	TomlParser parser = {text, text, file, 0};
	str_eat(&parser.rest, BYTE_ORDER_MARK);
	Toml *document = xcalloc(1, sizeof *document);
	*document = (Toml){.type = TOML_SECTION, .entry = {parser.rest.ptr, 0}};
	Toml *section = document;
	for (skip_space(&parser, true); parser.rest.len; skip_space(&parser, true)) {
		if (parser.rest.ptr[0] == '[')
			section = read_header(&parser, document);
		else
			read_entry(&parser, section);
		section->entry = str_between(section->entry.ptr, parser.rest.ptr);
		skip_space(&parser, false);
		if (parser.rest.len && !take(&parser, "\r\n", true).len)
			refuse(&parser, "a line goes on after its value");
	}
	return document;
}

const Toml *
toml_find(const Toml *table, Str key)
{
	return toml_is_table(table) ? find_child(table, key) : NULL;
}

const Toml *
toml_get(const Toml *table, const char *key)
{
	return toml_find(table, str_from(key));
}

const Toml *
toml_first(const Toml *table_or_array)
{
	return table_or_array ? table_or_array->first : NULL;
}

Str
toml_text(const Toml *value)
{
	return value ? value->text : STR("");
}
