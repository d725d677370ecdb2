#include "read/ir/scan.h"

#include <stdlib.h>

#include "read/ir/syntax.h"

struct ScannedName {
	uint32_t definition; /* the last one in which it named a local */
	Id value;
	Str type;        /* its text, if it names one */
	uint64_t layout; /* a hash of that; 0 until it is needed */
};

/* Where scan_text stands in its line. */
typedef struct {
	Str rest;
	Place place;
	Instruction *instruction;
	int depth;          /* of brackets */
	int operand_depth;  /* that at which commas part operands */
	const char *piece;  /* the text since the last such comma */
	size_t piece_first; /* the operands before it */
} Cursor;

enum { MAX_TYPE_DEPTH = 200 };

static const bool stops[256] = {
    ['%'] = true, ['@'] = true, ['"'] = true, ['!'] = true, ['#'] = true,
    [';'] = true, [','] = true, ['('] = true, [')'] = true, ['['] = true,
    [']'] = true, ['{'] = true, ['}'] = true, ['<'] = true, ['>'] = true,
};

static Id
name_id(Scanner *scanner, Str name)
{
	Id id = intern(&scanner->names, name);
	if (id == scanner->meanings.count)
		VEC_PUSH(scanner->meanings, (struct ScannedName){0});
	return id;
}

/* A type may name a later one, so layouts wait until they are used. Too deep, names count. */
static uint64_t
layout_of(Scanner *scanner, Id type, int depth, Place place) /* NOLINT(misc-no-recursion) */
{
	struct ScannedName *meaning = &scanner->meanings.items[type];
	if (meaning->layout)
		return meaning->layout;
	meaning->layout = hash_bytes(intern_key(&scanner->names, type)); /* for a cycle */
	if (depth == MAX_TYPE_DEPTH || !meaning->type.len)
		return meaning->layout;
	uint64_t parts[3] = {0};
	for (Str rest = meaning->type; rest.len; parts[0] = hash_bytes(KEY_OF(parts))) {
		parts[1] = hash_bytes(str_cut(&rest, '%'));
		Id field = rest.len ? intern_find(&scanner->names, cut_name(&rest, place)) : NO_ID;
		parts[2] = field == NO_ID ? 0 : layout_of(scanner, field, depth + 1, place);
	}
	return meaning->layout = parts[0];
}

static Id
add_local(Scanner *scanner, struct ScannedName *meaning)
{
	if (meaning->definition != scanner->definition) {
		meaning->definition = scanner->definition;
		meaning->value = (Id)scanner->values.count;
		VEC_PUSH(scanner->values, (Operand){OPERAND_CONSTANT, 0});
	}
	buf_add_char(&scanner->shape, '%');
	buf_add(&scanner->shape, KEY_OF(meaning->value));
	return meaning->value;
}

Id
scan_local(Scanner *scanner, Str name)
{
	Id id = name_id(scanner, name);
	return add_local(scanner, &scanner->meanings.items[id]);
}

/* The bracket that follows a callee, with no space between, opens its arguments. */
static bool
opens_arguments(Scanner *scanner, Cursor *cursor)
{
	if (cursor->depth || !is_call(cursor->instruction) || !str_eat(&cursor->rest, STR("(")))
		return false;
	buf_add_char(&scanner->shape, '(');
	cursor->piece_first = scanner->operands.count = cursor->instruction->first_operand;
	cursor->operand_depth = cursor->depth = 1;
	cursor->piece = cursor->rest.ptr;
	return true;
}

static void
scan_percent(Scanner *scanner, Cursor *cursor)
{
	Id id = name_id(scanner, cut_name(&cursor->rest, cursor->place));
	struct ScannedName *meaning = &scanner->meanings.items[id];
	if (meaning->type.len && meaning->definition != scanner->definition) {
		uint64_t layout = layout_of(scanner, id, 0, cursor->place);
		buf_add_char(&scanner->shape, '#');
		buf_add(&scanner->shape, KEY_OF(layout));
		return;
	}
	Operand local = {OPERAND_RESULT, add_local(scanner, meaning)};
	if (!opens_arguments(scanner, cursor))
		VEC_PUSH(scanner->operands, local);
}

static void
scan_global(Scanner *scanner, Cursor *cursor)
{
	Id global = module_global(scanner->module, cut_name(&cursor->rest, cursor->place));
	VEC_PUSH(scanner->module->mentions, global);
	buf_add_char(&scanner->shape, '@');
	if (opens_arguments(scanner, cursor))
		cursor->instruction->callee = global;
	else if (scanner->operands.count == cursor->piece_first)
		VEC_PUSH(scanner->operands, (Operand){OPERAND_GLOBAL, global});
}

/* A piece without a name ends in a constant, unless it gives an alignment. */
static void
add_constant(Scanner *scanner, Str piece)
{
	while (str_eat_end(&piece, STR(" "))) {
	}
	size_t start = piece.len;
	while (start && piece.ptr[start - 1] != ' ')
		start--;
	Str word = str_skip(piece, start);
	if (!word.len || str_starts(piece, STR(" align ")))
		return;
	Operand constant = {OPERAND_INTEGER, 0};
	if (str_equal(word, STR("true"))) {
		constant.index = 1;
	} else if (!str_equal(word, STR("false")) && !str_equal(word, STR("null"))) {
		constant.index = cut_number(&word);
		if (word.len || constant.index == NO_ID)
			constant.kind = OPERAND_CONSTANT;
	}
	VEC_PUSH(scanner->operands, constant);
}

static void
end_piece(Scanner *scanner, Cursor *cursor, const char *end)
{
	if (scanner->operands.count == cursor->piece_first)
		add_constant(scanner, str_between(cursor->piece, end));
	cursor->piece = cursor->rest.ptr;
	cursor->piece_first = scanner->operands.count;
}

static void
close_bracket(Scanner *scanner, Cursor *cursor, const char *at)
{
	if (cursor->depth == 1 && cursor->operand_depth == 1) {
		end_piece(scanner, cursor, at);
		size_t count = scanner->operands.count - cursor->instruction->first_operand;
		cursor->instruction->argument_count = (uint16_t)MIN(count, UINT16_MAX);
		cursor->operand_depth = -1; /* no operands follow but names */
	}
	cursor->depth -= cursor->depth > 0;
}

/* Of the metadata that ends a line, only a branch's weights matter. */
static void
skip_attachments(Cursor *cursor)
{
	int opcode = cursor->instruction->opcode;
	const char *found =
	    opcode == OP_BR || opcode == OP_SWITCH ? str_find(cursor->rest, STR("!prof !")) : NULL;
	if (found) {
		Str number = str_between(found + strlen("!prof !"), str_end(cursor->rest));
		cursor->instruction->note = cut_number(&number);
	}
}

/* Handles the byte AT, which the cursor has passed. False if the rest of the line is of no use. */
static bool
scan_stop(Scanner *scanner, Cursor *cursor, const char *at)
{
	switch (*at) {
	case '%':
		scan_percent(scanner, cursor);
		return true;
	case '@':
		scan_global(scanner, cursor);
		return true;
	case '"':
		cursor->rest = str_between(at, str_end(cursor->rest));
		cut_name(&cursor->rest, cursor->place);
		buf_add(&scanner->shape, str_between(at, cursor->rest.ptr));
		opens_arguments(scanner, cursor);
		return true;
	case '#':
		cursor->instruction->note = cut_number(&cursor->rest);
		scanner->shape.len -= str_ends(buf_str(&scanner->shape), STR(" "));
		return true;
	case '!':
		cut_number(&cursor->rest);
		return cursor->depth > 0;
	case ';':
		return false;
	case ',':
		if (!cursor->depth && str_starts(cursor->rest, STR(" !"))) {
			skip_attachments(cursor);
			return false;
		}
		if (cursor->depth == cursor->operand_depth)
			end_piece(scanner, cursor, at);
		break;
	case '(':
	case '[':
	case '{':
	case '<':
		cursor->depth++;
		break;
	default:
		close_bracket(scanner, cursor, at);
	}
	buf_add_char(&scanner->shape, *at);
	return true;
}

void
scan_text(Scanner *scanner, Str text, Instruction *instruction, Place place)
{
	Cursor cursor = {text, place, instruction, 0, 0, text.ptr, scanner->operands.count};
	const char *end = str_end(text);
	const char *at;
	do {
		char *to = buf_reserve(&scanner->shape, cursor.rest.len);
		for (at = cursor.rest.ptr; at < end && !stops[(unsigned char)*at]; at++)
			*to++ = *at;
		scanner->shape.len = (size_t)(to - scanner->shape.ptr);
		cursor.rest = str_between(at + (at < end), end);
	} while (at < end && scan_stop(scanner, &cursor, at));
	if (cursor.depth && instruction->opcode != OP_SWITCH)
		die_at(place, "a bracket is not closed");
	if (!is_call(instruction))
		end_piece(scanner, &cursor, at);
	buf_add_char(&scanner->shape, '\n');
}

void
scan_begin(Scanner *scanner)
{
	scanner->definition++;
	scanner->shape.len = 0;
	scanner->operands.count = 0;
	scanner->values.count = 0;
}

void
scan_end(Scanner *scanner, Id global, size_t first_mention)
{
	Global *defined = &scanner->module->globals.items[global];
	defined->has_shape = true;
	defined->shape = hash_bytes(buf_str(&scanner->shape));
	defined->first_mention = (uint32_t)first_mention;
	defined->mention_count = (uint32_t)(scanner->module->mentions.count - first_mention);
}

void
scan_type(Scanner *scanner, Str line, Place place)
{
	line = str_skip(line, 1);
	Id id = name_id(scanner, cut_name(&line, place));
	if (!str_eat(&line, STR(" = type ")))
		die_at(place, "a line outside a function that starts with %% must define a type");
	scanner->meanings.items[id].type = str_copy(&scanner->module->arena, line);
}

void
scan_free(Scanner *scanner)
{
	intern_free(&scanner->names);
	free(scanner->meanings.items);
	free(scanner->shape.ptr);
	free(scanner->operands.items);
	free(scanner->values.items);
}
