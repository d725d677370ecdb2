#include "analyse/order/stacks.h"

#include <stdlib.h>

typedef struct {
	CallGraph graph;
	size_t stack;            /* how many were read */
	VEC(size_t) last_stacks; /* by edge: the last that held it */
} Stacks;

/* A Rust name may hold a semicolon, in an array type: it is followed by a space. */
static Str
cut_frame(Str *rest)
{
	Str frame = str_cut(rest, ';');
	while (str_starts(*rest, STR(" ")))
		frame = str_between(frame.ptr, str_end(str_cut(rest, ';')));
	return frame;
}

static void
add_stack(Stacks *stacks, Str frames, int64_t count, Place place)
{
	stacks->stack++;
	for (Str caller = {0}; frames.len;) {
		Str callee = cut_frame(&frames);
		if (str_ends(callee, STR("_[i]"))) /* inlined, so it has no code of its own */
			continue;
		const char *offset = str_find(callee, STR("+0x"));
		if (offset)
			callee = str_between(callee.ptr, offset);
		if (str_starts(callee, STR("[")) && str_ends(callee, STR("]"))) /* [unknown], [libc.so.6] */
			callee.len = 0;
		if (caller.len && callee.len) {
			Id edge = call_graph_edge(&stacks->graph, caller, callee);
			if (edge == stacks->last_stacks.count)
				VEC_PUSH(stacks->last_stacks, 0);
			if (stacks->last_stacks.items[edge] != stacks->stack)
				call_graph_count(&stacks->graph, edge, count, place);
			stacks->last_stacks.items[edge] = stacks->stack;
		}
		caller = callee;
	}
}

static void
add_line(Stacks *stacks, Str line, Place place)
{
	size_t digits_at = line.len;
	while (digits_at && line.ptr[digits_at - 1] != ' ' && line.ptr[digits_at - 1] != '\t')
		digits_at--;
	int64_t count;
	if (!digits_at || !parse_count(str_skip(line, digits_at), &count))
		die_at(place, "the stack has no count; a line must look like 'main;parse;next 12'");
	add_stack(stacks, str_trim((Str){line.ptr, digits_at}), count, place);
}

CallGraph
stacks_read(Paths inputs)
{
	Stacks stacks = {0};
	for (size_t i = 0; i < inputs.count; i++) {
		LineReader lines = lines_open(inputs.items[i]);
		for (Str line; lines_next(&lines, &line);) {
			line = str_trim(line);
			if (line.len && line.ptr[0] != '#')
				add_line(&stacks, line, lines.place);
		}
		lines_close(&lines);
	}
	free(stacks.last_stacks.items);
	return stacks.graph;
}
