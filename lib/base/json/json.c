#include "base/json/json.h"

#include <math.h>
#include <stdlib.h>

enum { MAX_NUMBER_LENGTH = 400 };

typedef struct {
	Str rest;
	Place place;
	Arena *arena;
} Parser;

static _Noreturn void
refuse(const Parser *parser, const char *expected)
{
	if (!parser->rest.len)
		die_at(parser->place, "the JSON is cut off; get the whole file");
	die_at(parser->place, "bad JSON: expected %s", expected);
}

static void
skip_blanks(Parser *parser)
{
	for (; parser->rest.len; parser->rest = str_skip(parser->rest, 1)) {
		char c = parser->rest.ptr[0];
		if (c == '\n')
			parser->place.line++;
		else if (c != ' ' && c != '\t' && c != '\r')
			return;
	}
}

static bool
eat(Parser *parser, char c)
{
	return str_eat(&parser->rest, (Str){&c, 1});
}

static bool
eat_token(Parser *parser, char c)
{
	skip_blanks(parser);
	return eat(parser, c);
}

static void
need_digits(Parser *parser)
{
	size_t count = 0;
	while (count < parser->rest.len && is_digit(parser->rest.ptr[count]))
		count++;
	if (!count)
		refuse(parser, "a value");
	parser->rest = str_skip(parser->rest, count);
}

static void
skip_number(Parser *parser)
{
	eat(parser, '-');
	if (!eat(parser, '0'))
		need_digits(parser);
	if (eat(parser, '.'))
		need_digits(parser);
	if (eat(parser, 'e') || eat(parser, 'E')) {
		if (!eat(parser, '+'))
			eat(parser, '-');
		need_digits(parser);
	}
}

/* Removes the next byte and returns its position in SET. */
static size_t
need_one_of(Parser *parser, const char *set, const char *expected)
{
	bool has_byte = parser->rest.len && parser->rest.ptr[0];
	const char *found = has_byte ? strchr(set, parser->rest.ptr[0]) : NULL;
	if (!found)
		refuse(parser, expected);
	parser->rest = str_skip(parser->rest, 1);
	return (size_t)(found - set);
}

static uint32_t
read_hex(Parser *parser)
{
	uint32_t code = 0;
	for (int i = 0; i < 4; i++) {
		size_t at = need_one_of(parser, "0123456789abcdefABCDEF", "four hex digits after \\u");
		code = code << 4 | (uint32_t)(at < 16 ? at : at - 6);
	}
	return code;
}

static uint32_t
read_code_point(Parser *parser)
{
	uint32_t high = read_hex(parser);
	if (high < 0xd800 || high > 0xdfff)
		return high;
	uint32_t low = str_eat(&parser->rest, STR("\\u")) ? read_hex(parser) : 0;
	if (high > 0xdbff || low < 0xdc00 || low > 0xdfff)
		refuse(parser, "both halves of a surrogate pair");
	return 0x10000 + ((high - 0xd800) << 10) + (low - 0xdc00);
}

/* Removes the bytes that stand for themselves in a string. */
static Str
read_plain(Parser *parser)
{
	Str plain = {parser->rest.ptr, 0};
	for (; plain.len < parser->rest.len; plain.len++) {
		unsigned char c = (unsigned char)plain.ptr[plain.len];
		if (c == '"' || c == '\\' || c < ' ')
			break;
	}
	parser->rest = str_skip(parser->rest, plain.len);
	return plain;
}

/* Starts after the opening quote. */
static Str
read_string(Parser *parser)
{
	Str plain = read_plain(parser);
	if (eat(parser, '"'))
		return plain;
	Buf text = {0};
	buf_add(&text, plain);
	while (!eat(parser, '"')) {
		need_one_of(parser, "\\", "a closing quote");
		if (eat(parser, 'u'))
			buf_add_code_point(&text, read_code_point(parser));
		else
			buf_add_char(&text, "\"\\/\b\f\n\r\t"[need_one_of(parser, "\"\\/bfnrt", "an escape")]);
		buf_add(&text, read_plain(parser));
	}
	Str copy = str_copy(parser->arena, buf_str(&text));
	free(text.ptr);
	return copy;
}

/* A scalar, or only the bracket that opens an array or object. */
static void
read_start(Parser *parser, Json *value)
{
	skip_blanks(parser);
	value->place = parser->place;
	const char *start = parser->rest.ptr;
	if (eat(parser, '"')) {
		value->type = JSON_STRING;
		value->text = read_string(parser);
		return;
	}
	if (eat(parser, '['))
		value->type = JSON_ARRAY;
	else if (eat(parser, '{'))
		value->type = JSON_OBJECT;
	else if (str_eat(&parser->rest, STR("true")) || str_eat(&parser->rest, STR("false")))
		value->type = JSON_BOOL;
	else if (!str_eat(&parser->rest, STR("null"))) {
		value->type = JSON_NUMBER;
		skip_number(parser);
	}
	value->text = str_between(start, parser->rest.ptr);
}

static Json *
read_child(Parser *parser, bool has_key)
{
	Json *value = arena_alloc(parser->arena, sizeof *value);
	*value = (Json){0};
	if (has_key) {
		if (!eat_token(parser, '"'))
			refuse(parser, "a name in quotes");
		value->key = read_string(parser);
		if (!eat_token(parser, ':'))
			refuse(parser, "':'");
	}
	read_start(parser, value);
	return value;
}

/* True if PARENT has another child; else removes its closing bracket. */
static bool
has_more(Parser *parser, const Json *parent)
{
	bool is_object = parent->type == JSON_OBJECT;
	if (eat_token(parser, is_object ? '}' : ']'))
		return false;
	if (parent->first && !eat(parser, ','))
		refuse(parser, is_object ? "',' or '}'" : "',' or ']'");
	return true;
}

const Json *
json_read(Str *text, Place *place, Arena *arena)
{
	Parser parser = {*text, *place, arena};
	struct {
		Json *parent;
		const Json **link; /* where its next child goes */
	} open[JSON_MAX_DEPTH];
	size_t depth = 0;
	Json *root = read_child(&parser, false);
	for (Json *value = root;;) {
		if (value->type == JSON_ARRAY || value->type == JSON_OBJECT) {
			if (depth == JSON_MAX_DEPTH)
				die_at(parser.place, "the JSON nests past the limit of %d levels", JSON_MAX_DEPTH);
			open[depth].parent = value;
			open[depth++].link = &value->first;
		}
		while (depth && !has_more(&parser, open[depth - 1].parent))
			depth--;
		if (!depth)
			break;
		value = read_child(&parser, open[depth - 1].parent->type == JSON_OBJECT);
		*open[depth - 1].link = value;
		open[depth - 1].link = &value->next;
	}
	skip_blanks(&parser);
	*text = parser.rest;
	*place = parser.place;
	return root;
}

const Json *
json_parse(Str text, Place place, Arena *arena)
{
	const Json *value = json_read(&text, &place, arena);
	if (text.len)
		die_at(place, "bad JSON: text follows the value");
	return value;
}

static bool
is_present(const Json *value, JsonType type)
{
	static const char *const names[] = {"null",     "true or false", "a number",
	                                    "a string", "an array",      "an object"};
	if (value && value->type != type)
		die_at(value->place, "'%.*s' should be %s, not %s",
		       STR_ARG(value->key.len ? value->key : value->text), names[type], names[value->type]);
	return value != NULL;
}

const Json *
json_get(const Json *object, const char *key)
{
	Str wanted = str_from(key);
	if (is_present(object, JSON_OBJECT))
		for (const Json *member = object->first; member; member = member->next)
			if (str_equal(member->key, wanted))
				return member->type == JSON_NULL ? NULL : member;
	return NULL;
}

const Json *
json_need(const Json *object, const char *key)
{
	Place place = object->place;
	const Json *member = json_get(object, key);
	if (!member)
		die_at(place, "'%s' is missing from this object", key);
	return member;
}

const Json *
json_elements(const Json *array)
{
	return is_present(array, JSON_ARRAY) ? array->first : NULL;
}

Str
json_text(const Json *string)
{
	return is_present(string, JSON_STRING) ? string->text : STR("");
}

int64_t
json_count(const Json *number)
{
	int64_t count = UNKNOWN;
	if (is_present(number, JSON_NUMBER) && !parse_count(number->text, &count))
		die_at(number->place, "'%.*s' should be a whole number", STR_ARG(number->text));
	return count;
}

double
json_real(const Json *number)
{
	char digits[MAX_NUMBER_LENGTH + 1] = "";
	if (!is_present(number, JSON_NUMBER))
		return NAN;
	if (number->text.len > MAX_NUMBER_LENGTH)
		die_at(number->place, "a number is over the limit of %d digits", MAX_NUMBER_LENGTH);
	memcpy(digits, number->text.ptr, number->text.len);
	return strtod(digits, NULL);
}
