#include "read/profile/strings.h"

#include <inttypes.h>
#include <stdlib.h>

/* A path refers to its parent, so depth is that of the deepest item. */
enum { MAX_DEPTH = 512, MAX_REFERENCES = 1 << 16, MAX_LABEL_LEN = 4096 };

enum { MAX_KEPT_LEN = 512, MAX_WARMED_LEN = 256, CACHE_LINE = 64, INDEX_BATCH = 64 };

struct KeptString {
	StringId id; /* 0 in a free slot */
	Str text;
};

/* Address 0 is the stream's header, so it can stand for no string. */
static uint64_t
address_of(const Strings *strings, StringId id)
{
	if (id >= FIRST_CONCRETE_STRING)
		return id - FIRST_CONCRETE_STRING;
	if (id == METADATA_STRING)
		return strings->metadata_address;
	return id < strings->virtual_count ? strings->addresses[id] : 0;
}

static _Noreturn void
refuse_string(const Strings *strings, uint64_t address, const char *fault)
{
	container_refuse(strings->container,
	                 format_text("the string at address %" PRIu64 " %s", address, fault));
}

static inline Str
span_at(const Strings *strings, uint64_t address)
{
	if (address >= strings->container->strings.size)
		refuse_string(strings, address, "is past the end of its strings");
	return stream_span(&strings->container->strings, address);
}

static inline char
byte_at(const Strings *strings, uint64_t address)
{
	return span_at(strings, address).ptr[0];
}

/* If a reference stands at *ADDRESS, steps over it and returns its string; else 0. */
static inline StringId
eat_reference(const Strings *strings, uint64_t *address)
{
	const Container *container = strings->container;
	Str span = span_at(strings, *address);
	if (span.ptr[0] != STRING_REFERENCE)
		return 0;
	char scratch[1 + sizeof(StringId)];
	size_t size = 1 + container->id_size;
	if (span.len < size) {
		span_at(strings, *address + size);
		span.ptr = stream_gather(&container->strings, *address, size, scratch);
	}
	*address += size;
	StringId id = read_id(container, span.ptr + 1);
	return id ? id : METADATA_STRING + 1; /* rustc's own id for an invalid string */
}

/* The text at the start of SPAN, up to a reference, a terminator or the end of the page. */
static Str
literal_of(Str span)
{
	const char *end = memchr(span.ptr, STRING_END, span.len);
	Str literal = end ? str_between(span.ptr, end) : span;
	end = memchr(literal.ptr, STRING_REFERENCE, literal.len);
	return end ? str_between(span.ptr, end) : literal;
}

static Str
expand(Strings *strings, uint64_t start)
{
	uint64_t resume[MAX_DEPTH];
	size_t depth = 0;
	size_t references = 0;
	Buf *text = &strings->memory.text;
	text->len = 0;
	for (uint64_t address = start;;) {
		Str span = span_at(strings, address);
		if (span.ptr[0] == STRING_END) {
			if (!depth)
				return buf_str(text);
			address = resume[--depth];
		} else if (span.ptr[0] == STRING_REFERENCE) {
			uint64_t target = address_of(strings, eat_reference(strings, &address));
			if (depth == MAX_DEPTH || ++references > MAX_REFERENCES)
				refuse_string(strings, start, "refers to itself, or to too many others");
			resume[depth] = address;
			depth += target != 0;
			address = target ? target : address;
		} else {
			Str literal = literal_of(span);
			if (text->len + literal.len > (size_t)MAX_STRING_MB << 20)
				refuse_string(strings, start, "is over the limit of 32 MB");
			buf_add(text, literal);
			address += literal.len;
		}
	}
}

Str
strings_text(Strings *strings, StringId id)
{
	uint64_t address = address_of(strings, id);
	return address ? expand(strings, address) : STR("");
}

/* Where the arguments start, if the string at ADDRESS is a reference to a label and then those. */
static uint64_t
skip_label(const Strings *strings, uint64_t address)
{
	bool has_args =
	    address && eat_reference(strings, &address) && byte_at(strings, address) == ARG_SEPARATOR;
	return has_args ? address + 1 : 0;
}

static struct KeptString *
kept_slot(const StringMemory *memory, StringId id)
{
	size_t mask = memory->kept_capacity - 1;
	size_t at = string_slot(id) & mask;
	while (memory->kept[at].id && memory->kept[at].id != id)
		at = (at + 1) & mask;
	return &memory->kept[at];
}

static void
make_room_to_keep(StringMemory *memory)
{
	if (2 * memory->kept_count < memory->kept_capacity)
		return;
	struct KeptString *old = memory->kept;
	size_t old_capacity = memory->kept_capacity;
	memory->kept_capacity = MAX(2 * old_capacity, 256);
	memory->kept = xcalloc(memory->kept_capacity, sizeof *old);
	for (size_t i = 0; i < old_capacity; i++)
		if (old[i].id)
			*kept_slot(memory, old[i].id) = old[i];
	free(old);
}

/* Most arguments are one string: a literal, which needs no copy, or a path, which comes again. */
static Str
shared_text(Strings *strings, StringId id)
{
	StringMemory *memory = &strings->memory;
	if (id && id <= memory->last_kept && kept_slot(memory, id)->id)
		return kept_slot(memory, id)->text;
	uint64_t address = address_of(strings, id);
	if (!address)
		return (Str){0};
	Str span = span_at(strings, address);
	Str literal = span.ptr[0] == STRING_REFERENCE ? STR("") : literal_of(span);
	if (literal.len < span.len && span.ptr[literal.len] == STRING_END)
		return literal;
	Str text = expand(strings, address);
	if (text.len > MAX_KEPT_LEN)
		return text;
	text = str_copy(&memory->arena, text);
	make_room_to_keep(memory);
	*kept_slot(memory, id) = (struct KeptString){id, text};
	memory->kept_count++;
	memory->last_kept = MAX(memory->last_kept, id);
	return text;
}

Str
strings_args(Strings *strings, StringId id)
{
	if (strings->virtual_args && id < strings->virtual_count && strings->virtual_args[id].ptr)
		return strings->virtual_args[id];
	uint64_t args = skip_label(strings, address_of(strings, id));
	uint64_t after = args;
	StringId first = args ? eat_reference(strings, &after) : 0;
	if (args)
		return first && byte_at(strings, after) == STRING_END ? shared_text(strings, first)
		                                                      : expand(strings, args);
	Str text = shared_text(strings, id);
	str_cut(&text, ARG_SEPARATOR);
	return text;
}

static void
touch(const char *byte)
{
	(void)*(const volatile char *)byte;
}

void
strings_warm_in_order(const Strings *strings, size_t position)
{
	if (position % INDEX_BATCH == 0)
		for (size_t i = position; i < MIN(position + INDEX_BATCH, strings->order.count); i++)
			touch(span_at(strings, strings->addresses[strings->order.items[i]]).ptr);
}

Str *
strings_find_all_args(Strings *strings)
{
	Str *all = xcalloc(strings->virtual_count, sizeof *all);
	for (size_t i = 0; i < strings->order.count; i++) {
		strings_warm_in_order(strings, i);
		Str args = strings_args(strings, strings->order.items[i]);
		if (str_end(args) != str_end(buf_str(&strings->memory.text)))
			all[strings->order.items[i]] = args;
	}
	return all;
}

void
strings_warm(const Strings *strings, const StringId *ids, size_t count)
{
	for (size_t i = 0; strings->virtual_args && i < count; i++) {
		Str args = ids[i] < strings->virtual_count ? strings->virtual_args[ids[i]] : STR("");
		for (size_t at = 0; at < MIN(args.len, MAX_WARMED_LEN); at += CACHE_LINE)
			touch(args.ptr + at);
	}
}

StringId
strings_arg_id(const Strings *strings, StringId id)
{
	uint64_t args = skip_label(strings, address_of(strings, id));
	return args ? eat_reference(strings, &args) : 0;
}

bool
strings_has_parent(const Strings *strings, StringId id)
{
	uint64_t address = id ? address_of(strings, id) : 0;
	return address && byte_at(strings, address) == STRING_REFERENCE;
}

StringId
strings_root(const Strings *strings, StringId path)
{
	for (size_t depth = 0; depth < MAX_DEPTH; depth++) {
		uint64_t address = address_of(strings, path);
		if (address && byte_at(strings, address) == '(') /* of a pair, the first */
			address++;
		StringId parent = address ? eat_reference(strings, &address) : 0;
		if (!parent)
			break;
		path = parent;
	}
	return path;
}

static Id
add_label(Strings *strings, Str text)
{
	text.len = MIN(text.len, MAX_LABEL_LEN);
	Id label = intern_find(&strings->labels, text);
	if (label != NO_ID)
		return label;
	VEC_PUSH(strings->meanings, label_meaning(text));
	return intern(&strings->labels, text);
}

static Id
read_label(Strings *strings, StringId id)
{
	size_t slot = label_cache_slot(id);
	if (strings->cache[slot].id != id) {
		Str text = strings_text(strings, id);
		text = str_cut(&text, ARG_SEPARATOR);
		strings->cache[slot].label = text.len ? add_label(strings, text) : UNKNOWN_LABEL;
		strings->cache[slot].id = id;
	}
	return strings->cache[slot].label;
}

/* A string with arguments is seldom met twice, so it is its label's that is cached. */
Id
strings_find_label(Strings *strings, StringId id)
{
	uint64_t address = address_of(strings, id);
	StringId first = address ? eat_reference(strings, &address) : 0;
	return read_label(strings, first && byte_at(strings, address) == ARG_SEPARATOR ? first : id);
}

typedef struct {
	StringId id;
	uint64_t address;
} IndexEntry;

static inline IndexEntry
index_entry(const Container *container, uint64_t offset)
{
	char scratch[MAX_RECORD_SIZE];
	const char *bytes = stream_read(&container->index, offset, 2 * container->id_size, scratch);
	return (IndexEntry){read_id(container, bytes), read_id(container, bytes + container->id_size)};
}

static void
read_virtual_ids(Strings *strings)
{
	const Container *container = strings->container;
	size_t step = 2 * container->id_size;
	VEC_RESERVE(strings->order, (size_t)(container->index.size / step));
	for (uint64_t at = STREAM_HEADER_SIZE; at < container->index.size; at += step) {
		StringId id = index_entry(container, at).id;
		if (id > METADATA_STRING)
			container_refuse(container, "its index maps an id that is not virtual");
		if (id < METADATA_STRING) {
			strings->virtual_count = MAX(strings->virtual_count, (size_t)id + 1);
			VEC_PUSH(strings->order, (Id)id);
		}
	}
}

static void
map_id(Strings *strings, IndexEntry entry)
{
	if (entry.id == METADATA_STRING) {
		strings->metadata_address = entry.address;
		return;
	}
	strings->addresses[entry.id] = entry.address;
	strings->virtual_labels[entry.id] =
	    strings_find_label(strings, entry.address + FIRST_CONCRETE_STRING);
}

/* The index is in address order, so reading each label now streams through the strings. */
static void
load_index(Strings *strings)
{
	const Container *container = strings->container;
	IndexEntry batch[INDEX_BATCH];
	for (uint64_t at = STREAM_HEADER_SIZE; at < container->index.size;) {
		size_t count = 0;
		for (; count < INDEX_BATCH && at < container->index.size; at += 2 * container->id_size) {
			batch[count] = index_entry(container, at);
			touch(span_at(strings, batch[count++].address).ptr);
		}
		for (size_t i = 0; i < count; i++)
			map_id(strings, batch[i]);
	}
}

void
strings_load(Strings *strings, const Container *container)
{
	*strings = (Strings){.container = container};
	read_virtual_ids(strings);
	strings->addresses = xcalloc(strings->virtual_count, sizeof *strings->addresses);
	strings->virtual_labels = xcalloc(strings->virtual_count, sizeof *strings->virtual_labels);
	add_label(strings, STR(UNKNOWN_LABEL_TEXT));
	add_label(strings, STR("QueryCacheHit"));
	add_label(strings, STR("mir_passes"));
	load_index(strings);
}

void
string_memory_free(StringMemory *memory)
{
	free(memory->text.ptr);
	free(memory->kept);
	arena_free(&memory->arena);
}

void
strings_free(Strings *strings)
{
	intern_free(&strings->labels);
	free(strings->meanings.items);
	free(strings->order.items);
	free(strings->virtual_args);
	free(strings->addresses);
	free(strings->virtual_labels);
	string_memory_free(&strings->memory);
}
