/* A Mach-O symbol has no size. It gets all the rest of its section, and the next one cuts that
 * short. */
#include <stdlib.h>

#include "read/object/object.h"

enum { HEADER_SIZE = 32, SEGMENT_SIZE = 72, SECTION_SIZE = 80, TABLE_SIZE = 24, ENTRY_SIZE = 16 };
enum { COMMAND_SYMBOL_TABLE = 0x2, COMMAND_SEGMENT = 0x19 };
enum { IS_EXTERNAL = 0x01, IN_SECTION = 0x0e, IS_PRIVATE = 0x10, HAS_INSTRUCTIONS = 0x400 };
enum { RELOCATION_SIZE = 8, NAMES_SYMBOL = 1 << 27, IS_DEBUG = 1 << 25 };

typedef struct {
	uint64_t end;
	bool is_code;
} MachSection;

typedef VEC(MachSection) MachSections;

static uint64_t
field(const char *record, size_t at, size_t size)
{
	return read_number(record + at, size, false);
}

/* Only an external relocation names a symbol. LLVM makes them so wherever there is one to name. */
static void
read_relocations(ObjectTables *tables, const ObjectFile *object, const char *header,
                 uint32_t number)
{
	for (Str rest =
	         object_slice(object, field(header, 56, 4), field(header, 60, 4), RELOCATION_SIZE);
	     rest.len; rest = str_skip(rest, RELOCATION_SIZE))
		if (field(rest.ptr, 4, 4) & NAMES_SYMBOL)
			VEC_PUSH(tables->relocations,
			         (Relocation){number, field(header, 32, 8) + field(rest.ptr, 0, 4),
			                      field(rest.ptr, 4, 3)});
}

static void
read_segment(ObjectTables *tables, MachSections *sections, const ObjectFile *object, uint64_t at)
{
	uint64_t count = field(object_slice(object, at, 1, SEGMENT_SIZE).ptr, 64, 4);
	for (Str rest = object_slice(object, at + SEGMENT_SIZE, count, SECTION_SIZE); rest.len;
	     rest = str_skip(rest, SECTION_SIZE)) {
		uint64_t flags = field(rest.ptr, 64, 4);
		VEC_PUSH(*sections, (MachSection){field(rest.ptr, 32, 8) + field(rest.ptr, 40, 8),
		                                  (flags & HAS_INSTRUCTIONS) != 0});
		if (!(flags & IS_DEBUG))
			read_relocations(tables, object, rest.ptr, (uint32_t)sections->count);
	}
}

/* A program's own symbols get an underscore in front; the others start constants, or sections. */
static void
read_symbols(ObjectTables *tables, const ObjectFile *object, uint64_t at, MachSections sections)
{
	const char *table = object_slice(object, at, 1, TABLE_SIZE).ptr;
	Str names = object_slice(object, field(table, 16, 4), field(table, 20, 4), 1);
	for (Str rest = object_slice(object, field(table, 8, 4), field(table, 12, 4), ENTRY_SIZE);
	     rest.len; rest = str_skip(rest, ENTRY_SIZE)) {
		uint64_t type = field(rest.ptr, 4, 1);
		uint64_t index = field(rest.ptr, 5, 1) - 1;
		ObjectSymbol symbol = {object_string(names, field(rest.ptr, 0, 4)),
		                       .address = field(rest.ptr, 8, 8), .is_global = type & IS_EXTERNAL,
		                       .is_exported = (type & (IS_EXTERNAL | IS_PRIVATE)) == IS_EXTERNAL};
		bool is_named = str_eat(&symbol.name, STR("_"));
		if ((type & 0xee) == IN_SECTION && index < sections.count) {
			MachSection section = sections.items[index];
			symbol.section = (uint32_t)index + 1;
			symbol.size = section.end - MIN(section.end, symbol.address);
			symbol.is_function = is_named && section.is_code;
		}
		VEC_PUSH(tables->symbols, symbol);
	}
}

void
macho_read(ObjectTables *tables, const ObjectFile *object)
{
	MachSections sections = {0};
	uint64_t at = HEADER_SIZE;
	for (uint64_t left = field(object_slice(object, 0, 1, HEADER_SIZE).ptr, 16, 4); left; left--) {
		const char *command = object_slice(object, at, 2, 4).ptr;
		if (field(command, 0, 4) == COMMAND_SEGMENT)
			read_segment(tables, &sections, object, at);
		else if (field(command, 0, 4) == COMMAND_SYMBOL_TABLE)
			read_symbols(tables, object, at, sections);
		at += MAX(field(command, 4, 4), 8);
	}
	free(sections.items);
}
