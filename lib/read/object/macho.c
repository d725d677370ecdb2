/* A Mach-O symbol has no size. It reaches to the next one, or to the end of its section. */
#include <stdlib.h>

#include "read/object/object.h"

enum { HEADER_SIZE = 32, SEGMENT_SIZE = 72, SECTION_SIZE = 80, TABLE_SIZE = 24, ENTRY_SIZE = 16 };
enum { COMMAND_SYMBOL_TABLE = 0x2, COMMAND_SEGMENT = 0x19 };
enum { IS_EXTERNAL = 0x01, IN_SECTION = 0x0e, IS_PRIVATE = 0x10, HAS_INSTRUCTIONS = 0x400 };

typedef struct {
	uint64_t end;
	bool is_code;
} MachSection;

typedef VEC(MachSection) MachSections;

typedef struct {
	ObjectSymbol symbol;
	uint64_t address, section_end;
} PlacedSymbol;

static uint64_t
field(const char *record, size_t at, size_t size)
{
	return read_number(record + at, size, false);
}

static void
read_segment(MachSections *sections, const ObjectFile *object, uint64_t at)
{
	uint64_t count = field(object_slice(object, at, 1, SEGMENT_SIZE).ptr, 64, 4);
	for (Str rest = object_slice(object, at + SEGMENT_SIZE, count, SECTION_SIZE); rest.len;
	     rest = str_skip(rest, SECTION_SIZE))
		VEC_PUSH(*sections, (MachSection){field(rest.ptr, 32, 8) + field(rest.ptr, 40, 8),
		                                  (field(rest.ptr, 64, 4) & HAS_INSTRUCTIONS) != 0});
}

static int
by_address(const void *left, const void *right)
{
	const PlacedSymbol *a = left;
	const PlacedSymbol *b = right;
	return a->address != b->address ? COMPARE(a->address, b->address)
	                                : str_compare(a->symbol.name, b->symbol.name);
}

/* A program's own symbols get an underscore in front; the others are the assembler's labels. */
static void
read_table(ObjectSymbols *symbols, const ObjectFile *object, uint64_t at, MachSections sections)
{
	const char *table = object_slice(object, at, 1, TABLE_SIZE).ptr;
	Str names = object_slice(object, field(table, 16, 4), field(table, 20, 4), 1);
	VEC(PlacedSymbol) placed = {0};
	for (Str rest = object_slice(object, field(table, 8, 4), field(table, 12, 4), ENTRY_SIZE);
	     rest.len; rest = str_skip(rest, ENTRY_SIZE)) {
		Str name = object_string(names, field(rest.ptr, 0, 4));
		uint64_t type = field(rest.ptr, 4, 1);
		uint64_t index = field(rest.ptr, 5, 1) - 1;
		if ((type & 0xee) != IN_SECTION || index >= sections.count || !str_eat(&name, STR("_")))
			continue;
		ObjectSymbol symbol = {name, 0, sections.items[index].is_code, type & IS_EXTERNAL,
		                       (type & (IS_EXTERNAL | IS_PRIVATE)) == IS_EXTERNAL};
		VEC_PUSH(placed, (PlacedSymbol){symbol, field(rest.ptr, 8, 8), sections.items[index].end});
	}
	VEC_SORT(placed, by_address);
	for (size_t i = 0; i < placed.count; i++) {
		PlacedSymbol *one = &placed.items[i];
		uint64_t end = MIN(one->section_end, i + 1 < placed.count ? one[1].address : UINT64_MAX);
		one->symbol.size = end - MIN(end, one->address);
		VEC_PUSH(*symbols, one->symbol);
	}
	free(placed.items);
}

void
macho_read_symbols(ObjectSymbols *symbols, const ObjectFile *object)
{
	MachSections sections = {0};
	uint64_t at = HEADER_SIZE;
	for (uint64_t left = field(object_slice(object, 0, 1, HEADER_SIZE).ptr, 16, 4); left; left--) {
		const char *command = object_slice(object, at, 2, 4).ptr;
		if (field(command, 0, 4) == COMMAND_SEGMENT)
			read_segment(&sections, object, at);
		else if (field(command, 0, 4) == COMMAND_SYMBOL_TABLE)
			read_table(symbols, object, at, sections);
		at += MAX(field(command, 4, 4), 8);
	}
	free(sections.items);
}
