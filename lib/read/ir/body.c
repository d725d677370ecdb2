#include "read/ir/body.h"

#include <stdlib.h>

#include "base/choice.h"
#include "read/ir/syntax.h"

bool
cut_linkage(Str *text)
{
	static const char *const words[] = {
	    "internal", "private",  "hidden",       "protected", "dso_local",
	    "weak",     "weak_odr", "linkonce_odr", "linkonce",  "available_externally"};
	bool is_local = false;
	for (;;) {
		Str rest = *text;
		size_t word = find_choice(str_cut(&rest, ' '), words, COUNT_OF(words));
		if (word == COUNT_OF(words))
			return is_local;
		is_local |= word < 2;
		*text = rest;
	}
}

/* Each parameter has a name, so the first values are the parameters. */
static Function
read_head(Scanner *scanner, Str head, Place place)
{
	str_eat(&head, STR("define "));
	bool is_local = cut_linkage(&head);
	Str parameters = head;
	Str symbol = cut_function_symbol(&parameters, place);
	Str result = str_between(head.ptr, symbol.ptr - (symbol.ptr[-1] == '"') - 1);
	if (!str_eat_end(&parameters, STR(" {")))
		die_at(place, "the function's first line does not end in '{'");
	/* The quoted name of a type may hold the never type. */
	const char *quote = str_find_last(parameters, STR("\""));
	const char *attachments =
	    str_find(quote ? str_between(quote, str_end(parameters)) : parameters, STR(" !"));
	if (attachments)
		parameters = str_between(parameters.ptr, attachments);

	Instruction signature = {.opcode = OP_RET, .note = NO_ID};
	scan_text(scanner, result, &signature, place);
	scan_text(scanner, parameters, &signature, place);
	scanner->operands.count = 0;
	for (Id i = 0; i < scanner->values.count; i++)
		scanner->values.items[i] = (Operand){OPERAND_PARAMETER, i};

	Module *module = scanner->module;
	Id id = module_global(module, symbol);
	Global *global = &module->globals.items[id];
	if (global->function != NO_ID)
		die_at(place, "function '%.*s' is defined twice", STR_ARG(symbol));
	*global = (Global){.function = (Id)module->functions.count,
	                   .attribute_group = signature.note,
	                   .is_local = is_local};
	return (Function){.global = id, .parameter_count = (uint32_t)scanner->values.count};
}

static void
check_last_block(const BodyReader *reader, Place place)
{
	if (!reader->blocks.count || VEC_LAST(reader->blocks).first == VEC_LAST(reader->blocks).end)
		die_at(place, "the block before this line has no instructions");
}

static void
start_block(BodyReader *reader)
{
	uint32_t next = (uint32_t)reader->instructions.count;
	VEC_PUSH(reader->blocks, (Block){next, next});
}

static void
read_label(BodyReader *reader, Str line, Place place)
{
	Str name = cut_name(&line, place);
	if (!name.len || !str_starts(line, STR(":")))
		die_at(place, "neither a label nor an instruction");
	if (reader->blocks.count)
		check_last_block(reader, place);
	Id value = scan_local(&reader->scanner, name);
	reader->scanner.values.items[value] = (Operand){OPERAND_BLOCK, (Id)reader->blocks.count};
	start_block(reader);
}

/* Signed and unsigned are alike here, as no integer that is kept is negative. */
static Predicate
predicate_of(Str text)
{
	static const char *const names[] = {"eq", "ne", "lt", "le", "gt", "ge"};
	str_eat(&text, STR(" samesign"));
	str_eat(&text, STR(" "));
	Str word = str_cut(&text, ' ');
	return (Predicate)find_choice(str_skip(word, word.len == 3), names, COUNT_OF(names));
}

static Opcode
cut_opcode(Str *line, Place place)
{
	Str word = cut_name(line, place);
	Opcode opcode = opcode_find(word);
	if (opcode != OPCODE_COUNT)
		return opcode;
	if (str_ends(word, STR("tail")) && str_eat(line, STR(" call")))
		return OP_CALL;
	die_at(place, "unknown instruction '%.*s'", (int)MIN(word.len, 40), word.ptr);
}

static void
read_instruction(BodyReader *reader, Str line, Place place)
{
	Scanner *scanner = &reader->scanner;
	if (!reader->blocks.count)
		start_block(reader);
	if (str_eat(&line, STR("%"))) {
		Id value = scan_local(scanner, cut_name(&line, place));
		scanner->values.items[value] = (Operand){OPERAND_RESULT, (Id)reader->instructions.count};
		if (!str_eat(&line, STR(" = ")))
			die_at(place, "a value's name is not followed by ' = '");
	}
	scanner->module->is_optimised |= str_starts(line, STR("tail "));
	Instruction instruction = {.opcode = (uint8_t)cut_opcode(&line, place),
	                           .first_operand = (uint32_t)scanner->operands.count,
	                           .callee = NO_ID,
	                           .note = NO_ID};
	if (instruction.opcode == OP_CALL && str_starts(line, STR(" void @llvm.dbg.")))
		return;
	if (instruction.opcode == OP_ICMP)
		instruction.predicate = (uint8_t)predicate_of(line);
	buf_add_char(&scanner->shape, (char)instruction.opcode);
	scan_text(scanner, line, &instruction, place);
	instruction.operand_count = (uint32_t)scanner->operands.count - instruction.first_operand;
	VEC_PUSH(reader->instructions, instruction);
	VEC_LAST(reader->blocks).end++;
}

/* A switch's cases, an invoke's labels and a landing pad's clauses have lines of their own. */
static void
continue_instruction(BodyReader *reader, Str line, Place place)
{
	check_last_block(reader, place);
	Instruction *last = &VEC_LAST(reader->instructions);
	Scanner *scanner = &reader->scanner;
	bool ends_switch = str_eat(&line, STR("]"));
	scan_text(scanner, line, last, place);
	if (!ends_switch)
		last->operand_count = (uint32_t)scanner->operands.count - last->first_operand;
}

static void
read_line(BodyReader *reader, Str line, Place place)
{
	size_t indent = 0;
	while (indent < line.len && (line.ptr[indent] == ' ' || line.ptr[indent] == '\t'))
		indent++;
	line = str_skip(line, indent);
	if (!line.len || line.ptr[0] == ';' || line.ptr[0] == '#') /* # starts a debug record */
		return;
	if (!indent)
		read_label(reader, line, place);
	else if (indent > 2 || line.ptr[0] == ']')
		continue_instruction(reader, line, place);
	else
		read_instruction(reader, line, place);
}

static const void *
keep(Arena *arena, const void *items, size_t size)
{
	return size ? memcpy(arena_alloc(arena, size), items, size) : arena_alloc(arena, 1);
}

#define KEEP(arena, vec) keep(arena, (vec).items, (vec).count * sizeof *(vec).items)

static void
add_function(BodyReader *reader, Function function)
{
	Scanner *scanner = &reader->scanner;
	for (size_t i = 0; i < scanner->operands.count; i++) {
		Operand *operand = &scanner->operands.items[i];
		if (operand->kind == OPERAND_RESULT)
			*operand = scanner->values.items[operand->index];
	}
	Module *module = scanner->module;
	function.block_count = (uint32_t)reader->blocks.count;
	function.instruction_count = (uint32_t)reader->instructions.count;
	function.blocks = KEEP(&module->arena, reader->blocks);
	function.instructions = KEEP(&module->arena, reader->instructions);
	function.operands = KEEP(&module->arena, scanner->operands);
	VEC_PUSH(module->functions, function);
}

void
body_read(BodyReader *reader, LineReader *lines, Str head)
{
	Scanner *scanner = &reader->scanner;
	size_t first_mention = scanner->module->mentions.count;
	size_t defined_at = lines->place.line;
	reader->instructions.count = reader->blocks.count = 0;
	scan_begin(scanner);
	Function function = read_head(scanner, head, lines->place);
	for (Str line; next_body_line(lines, &line, defined_at);) {
		function.lines += is_counted_line(line);
		read_line(reader, line, lines->place);
	}
	check_last_block(reader, lines->place);
	scan_end(scanner, function.global, first_mention);
	add_function(reader, function);
}

void
body_reader_free(BodyReader *reader)
{
	scan_free(&reader->scanner);
	free(reader->instructions.items);
	free(reader->blocks.items);
}
