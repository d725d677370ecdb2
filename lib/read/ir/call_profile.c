#include "read/ir/call_profile.h"

#include <stdlib.h>

#include "read/ir/skim.h"
#include "read/ir/syntax.h"

typedef struct {
	Str elements; /* what follows the opening brace */
	size_t line;
} Tuple;

/* A module's flag names a list, which names the edges; they may come in any order. */
typedef struct {
	Interner numbers;
	VEC(Tuple) tuples;
	Id list;
	size_t flag_line; /* 0 if the module has no profile */
} Metadata;

static void
add_node(Metadata *metadata, Str line, Place place)
{
	line = str_skip(line, 1);
	Id number = cut_number(&line);
	if (!str_eat(&line, STR(" = !{")) && !str_eat(&line, STR(" = distinct !{")))
		return;
	if (str_eat(&line, STR("i32 5, !\"CG Profile\", !"))) {
		metadata->list = cut_number(&line);
		metadata->flag_line = place.line;
	} else if (intern(&metadata->numbers, KEY_OF(number)) == metadata->tuples.count) {
		VEC_PUSH(metadata->tuples, (Tuple){str_copy(&metadata->numbers.arena, line), place.line});
	}
}

static Tuple
find_tuple(const Metadata *metadata, Id number, Place wanted_at)
{
	Id id = intern_find(&metadata->numbers, KEY_OF(number));
	if (id == NO_ID)
		die_at(wanted_at, "the CG Profile names a node that is missing; was the file cut short?");
	return metadata->tuples.items[id];
}

/* Empty for a function that LLVM deleted after it had counted. */
static Str
cut_edge_end(Str *edge, Place place)
{
	Str symbol = str_eat(edge, STR("ptr @")) ? cut_name(edge, place) : STR("");
	if (!symbol.len && !str_eat(edge, STR("null")) && !str_eat(edge, STR("ptr poison")))
		die_at(place, "an edge of the CG Profile needs a caller and a callee");
	str_eat(edge, STR(", "));
	return symbol;
}

static void
put_edge(Str edge, Place place, Output *out)
{
	Str caller = cut_edge_end(&edge, place);
	Str callee = cut_edge_end(&edge, place);
	int64_t count;
	if (!str_eat(&edge, STR("i64 ")) || !parse_count(str_cut(&edge, '}'), &count))
		die_at(place, "an edge of the CG Profile has no count");
	if (!caller.len || !callee.len)
		return;
	TableWriter *row = output_row(out);
	put_text(row, caller);
	put_text(row, callee);
	put_count(row, count);
	end_row(row);
}

/* Leaves METADATA empty, for the next module. True if this one had a profile. */
static bool
put_edges(Metadata *metadata, const char *file, Output *out)
{
	bool has_profile = metadata->flag_line > 0;
	Tuple list = {0};
	if (has_profile)
		list = find_tuple(metadata, metadata->list, (Place){file, metadata->flag_line});
	while (str_eat(&list.elements, STR("!"))) {
		Tuple edge = find_tuple(metadata, cut_number(&list.elements), (Place){file, list.line});
		put_edge(edge.elements, (Place){file, edge.line}, out);
		str_eat(&list.elements, STR(", "));
	}
	intern_free(&metadata->numbers);
	free(metadata->tuples.items);
	*metadata = (Metadata){0};
	return has_profile;
}

void
write_call_profile(Paths inputs, Output *out)
{
	output_header(out, "caller,callee,count");
	bool found = false;
	Place end = {0};
	for (size_t i = 0; i < inputs.count; i++) {
		LineReader lines = lines_open(inputs.items[i]);
		Metadata metadata = {0};
		Str line;
		for (LineKind kind; next_outer_line(&lines, &line, &kind);) {
			if (kind == LINE_METADATA)
				add_node(&metadata, line, lines.place);
			else if (kind == LINE_MODULE)
				found |= put_edges(&metadata, lines.place.file, out);
			else if (kind == LINE_DEFINE)
				skip_body(&lines);
		}
		found |= put_edges(&metadata, lines.place.file, out);
		end = lines.place;
		lines_close(&lines);
	}
	if (!found)
		die_at(end, "the IR ends without a CG Profile, so it has no call counts; "
		            "compile with -O -Cprofile-use=FILE");
}
