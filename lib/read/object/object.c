#include "read/object/object.h"

#include "base/file.h"
#include "base/number.h"
#include "base/path.h"

enum { MEMBER_HEADER_SIZE = 60, NAME_SIZE = 16, LENGTH_AT = 48, LENGTH_SIZE = 10 };

static _Noreturn void
refuse(const ObjectFile *object)
{
	die_at(object->place, "'%.*s' is damaged or cut off; compile it again", STR_ARG(object->name));
}

Str
object_slice(const ObjectFile *object, uint64_t offset, uint64_t count, uint64_t size)
{
	if (offset > object->bytes.len || count > (object->bytes.len - offset) / size)
		refuse(object);
	return (Str){object->bytes.ptr + offset, (size_t)(count * size)};
}

Str
object_string(Str strings, uint64_t offset)
{
	Str rest = offset < strings.len ? str_skip(strings, (size_t)offset) : STR("");
	return str_cut(&rest, '\0');
}

/* GNU's ar keeps long names in a member of their own, and BSD's at the start of each member. */
static void
find_long_name(ObjectFile *member, Str long_names)
{
	int64_t number;
	if (str_eat(&member->name, STR("#1/")) && parse_count(member->name, &number)) {
		member->name = object_string(object_slice(member, 0, (uint64_t)number, 1), 0);
		member->bytes = str_skip(member->bytes, (size_t)number);
	} else if (str_eat(&member->name, STR("/")) && parse_count(member->name, &number)) {
		Str rest = str_skip(long_names, (size_t)MIN((uint64_t)number, long_names.len));
		member->name = str_cut(&rest, '\n');
	}
	str_eat_end(&member->name, STR("/"));
}

static void
add_members(ObjectFiles *objects, const ObjectFile *archive, uint64_t at)
{
	Str long_names = {0};
	while (at < archive->bytes.len) {
		const char *header = object_slice(archive, at, 1, MEMBER_HEADER_SIZE).ptr;
		int64_t length;
		if (!parse_count(str_trim((Str){header + LENGTH_AT, LENGTH_SIZE}), &length))
			refuse(archive);
		ObjectFile member = {object_slice(archive, at + MEMBER_HEADER_SIZE, (uint64_t)length, 1),
		                     str_trim((Str){header, NAME_SIZE}), archive->place};
		if (str_equal(member.name, STR("//")))
			long_names = member.bytes;
		find_long_name(&member, long_names);
		VEC_PUSH(*objects, member);
		at += MEMBER_HEADER_SIZE + (uint64_t)(length + length % 2);
	}
}

void
objects_add(ObjectFiles *objects, const char *path)
{
	ObjectFile file = {file_map(path), path_base(str_from(file_name(path))), {file_name(path), 0}};
	if (str_starts(file.bytes, STR("!<arch>\n")))
		add_members(objects, &file, strlen("!<arch>\n"));
	else
		VEC_PUSH(*objects, file);
}

ObjectTables
object_read(const ObjectFile *object)
{
	ObjectTables tables = {0};
	if (str_starts(object->bytes, STR("\177ELF")))
		elf_read(&tables, object);
	else if (str_starts(object->bytes, STR("\xcf\xfa\xed\xfe")))
		macho_read(&tables, object);
	return tables;
}
