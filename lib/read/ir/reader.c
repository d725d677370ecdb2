#include "read/ir/reader.h"

#include "base/choice.h"
#include "read/ir/body.h"
#include "read/ir/syntax.h"

enum { MAX_ATTRIBUTE_GROUPS = 1000000 };

/* A constant whose address does not matter is known by its contents, and any other by name. */
static void
read_global(Scanner *scanner, Str line, Place place)
{
	line = str_skip(line, 1);
	Id global = module_global(scanner->module, cut_name(&line, place));
	if (!str_eat(&line, STR(" = ")))
		die_at(place, "a global's name is not followed by ' = '");
	if (scanner->module->globals.items[global].function != NO_ID)
		die_at(place, "a global has the name of a function");
	cut_linkage(&line);
	bool is_nameless = str_starts(line, STR("unnamed_addr constant "));
	size_t first_mention = scanner->module->mentions.count;
	scan_begin(scanner);
	scan_text(scanner, line, &(Instruction){.opcode = OP_RET}, place);
	scan_end(scanner, global, first_mention);
	scanner->module->globals.items[global].has_shape = is_nameless;
}

static void
read_declaration(Module *module, Str line, Place place)
{
	Id global = module_global(module, cut_function_symbol(&line, place));
	const char *group = str_find_last(line, STR(" #"));
	if (group) {
		Str number = str_between(group + 2, str_end(line));
		module->globals.items[global].attribute_group = cut_number(&number);
	}
}

static void
read_attributes(Module *module, Str line, Place place)
{
	/* In the order of Attribute's bits. */
	static const char *const names[] = {"alwaysinline", "inlinehint", "noinline", "cold",
	                                    "noreturn",     "optsize",    "minsize",  "nounwind"};
	str_eat(&line, STR("attributes #"));
	Id group = cut_number(&line);
	if (group >= MAX_ATTRIBUTE_GROUPS)
		die_at(place, "an attribute group needs a number below %d", MAX_ATTRIBUTE_GROUPS);
	while (module->attribute_groups.count <= group)
		VEC_PUSH(module->attribute_groups, 0);
	while (line.len) {
		size_t bit = find_choice(str_cut(&line, ' '), names, COUNT_OF(names));
		if (bit < COUNT_OF(names))
			module->attribute_groups.items[group] |= 1U << bit;
	}
}

static void
read_metadata(Module *module, Str line)
{
	line = str_skip(line, 1);
	Id number = cut_number(&line);
	if (!str_eat(&line, STR(" = !{!\"branch_weights\"")))
		return;
	if (intern(&module->weight_nodes, KEY_OF(number)) == module->branch_weights.count)
		VEC_PUSH(module->branch_weights, str_copy(&module->arena, line));
}

/* False if the file ended, rather than the next module began. */
static bool
read_module(Module *module, LineReader *lines)
{
	BodyReader body = {.scanner.module = module};
	Str line;
	LineKind kind;
	bool more;
	while ((more = next_outer_line(lines, &line, &kind)) && kind != LINE_MODULE) {
		if (kind == LINE_METADATA)
			read_metadata(module, line);
		else if (kind == LINE_DEFINE)
			body_read(&body, lines, line);
		else if (kind == LINE_GLOBAL)
			read_global(&body.scanner, line, lines->place);
		else if (kind == LINE_TYPE)
			scan_type(&body.scanner, line, lines->place);
		else if (kind == LINE_DECLARE)
			read_declaration(module, line, lines->place);
		else if (kind == LINE_ATTRIBUTES)
			read_attributes(module, line, lines->place);
		else if (kind == LINE_TARGET)
			module->is_nvptx |= str_starts(line, STR("target triple = \"nvptx"));
	}
	body_reader_free(&body);
	return more;
}

void
read_modules(Paths paths, ModuleVisitor *visit, void *context)
{
	for (size_t i = 0; i < paths.count; i++) {
		LineReader lines = lines_open(paths.items[i]);
		for (bool more = true; more;) {
			Module module = {.file = lines.place.file};
			more = read_module(&module, &lines);
			if (module.functions.count)
				visit(&module, context);
			module_free(&module);
		}
		lines_close(&lines);
	}
}
