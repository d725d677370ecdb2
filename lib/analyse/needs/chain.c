#include "analyse/needs/chain.h"

#include <stdlib.h>

#include "analyse/needs/atoms.h"
#include "analyse/needs/instance_chain.h"

/* A unit test counts only if it alone has that. */
static bool
try_marking(const Codebase *codebase, Str path, End end, End *ends)
{
	bool is_found = false;
	for (int copies = 0; copies < 2 && !is_found; copies++) {
		for (Id unit = 0; unit < codebase->build.units.count; unit++) {
			if ((codebase->crates[unit].original != unit) != copies)
				continue;
			Range inside = symbols_under(codebase, unit, path);
			Id itself = find_symbol(codebase, unit, path);
			for (Id id = inside.first; id < range_end(inside); id++)
				ends[id] = end;
			if (itself != NO_ID)
				ends[itself] = end;
			is_found |= inside.count || itself != NO_ID;
		}
	}
	return is_found;
}

void
mark_end(const Codebase *codebase, Str path, End end, End *ends)
{
	if (!try_marking(codebase, path, end, ends))
		die("'%.*s' is no item, module or crate of the recording; write it as in symbols.tsv, like "
		    "app::db",
		    STR_ARG(path));
}

static Graph
find_ties(const Codebase *codebase)
{
	EdgeList ties = {0};
	for (Id unit = 0; unit < codebase->build.units.count; unit++) {
		Range own = codebase->crates[unit].symbols;
		if (!codebase->crates[unit].code.listed)
			continue;
		Atoms atoms = atoms_find(codebase, unit, (EdgeList){0});
		for (Id id = 0; id < own.count; id++)
			if (atoms.home[id] != id)
				VEC_PUSH(ties, (Edge){own.first + atoms.home[id], own.first + id});
		atoms_free(&atoms);
	}
	Graph graph = graph_build(codebase->symbol_count, ties.items, ties.count);
	free(ties.items);
	return graph;
}

IdList
shortest_chain(const Graph *graphs, size_t count, const End *ends)
{
	Id *previous = xcalloc(graphs->node_count, sizeof *previous);
	IdList queue = {0}, chain = {0};
	for (Id id = 0; id < graphs->node_count; id++) {
		previous[id] = ends[id] == END_START ? id : NO_ID;
		if (ends[id] == END_START)
			VEC_PUSH(queue, id);
	}
	size_t at = 0;
	for (; at < queue.count && ends[queue.items[at]] != END_GOAL; at++) {
		for (size_t kind = 0; kind < count; kind++) {
			Ids next = graph_targets(&graphs[kind], queue.items[at]);
			for (size_t i = 0; i < next.count; i++) {
				if (previous[next.items[i]] != NO_ID)
					continue;
				previous[next.items[i]] = queue.items[at];
				VEC_PUSH(queue, next.items[i]);
			}
		}
	}
	for (Id id = at < queue.count ? queue.items[at] : NO_ID; id != NO_ID;) {
		VEC_PUSH(chain, id);
		id = previous[id] == id ? NO_ID : previous[id];
	}
	free(queue.items);
	free(previous);
	return chain;
}

static Str
link_between(const Codebase *codebase, Id from, Id to)
{
	Ids needs = graph_targets(&codebase->needs, from);
	for (size_t i = 0; i < needs.count; i++)
		if (needs.items[i] == to)
			return is_trait_impl(&codebase->symbols[to]) ? STR("relies on") : STR("uses");
	return STR("is tied to");
}

static bool
has_own_goal(const Codebase *codebase, const End *ends)
{
	for (Id id = 0; id < codebase->symbol_count; id++)
		if (ends[id] == END_GOAL && codebase->symbols[id].is_listed)
			return true;
	return false;
}

void
put_chain(const Codebase *codebase, Str from, Str to, TableWriter *out)
{
	/* Where one lies within the other, the inner is marked last. */
	End *ends = xcalloc(codebase->symbol_count, sizeof *ends);
	mark_end(codebase, from, END_START, ends);
	/* Of other crates, the graph of symbols has only the items that are referred to. */
	bool is_recorded = try_marking(codebase, to, END_GOAL, ends) && has_own_goal(codebase, ends);
	if (!is_recorded && put_instance_chain(codebase, from, to, out)) {
		free(ends);
		return;
	}
	mark_end(codebase, to, END_GOAL, ends);
	if (from.len > to.len)
		mark_end(codebase, from, END_START, ends);
	IdList chain = shortest_chain(&codebase->needs, 1, ends);
	if (!chain.count)
		chain = shortest_chain((Graph[]){codebase->needs, find_ties(codebase)}, 2, ends);

	put_header(out, CHAIN_COLUMNS);
	for (size_t step = 0; step < chain.count; step++) {
		const Id *at = &chain.items[chain.count - 1 - step];
		const Symbol *symbol = &codebase->symbols[*at];
		put_count(out, (int64_t)step);
		put_field(out, step ? link_between(codebase, at[1], *at) : STR(""));
		put_field(out, build_name(&codebase->build, symbol->unit));
		put_field(out, symbol->path);
		put_text(out, str_from(title_of(symbol)));
		put_field(out, symbol->file);
		end_row(out);
	}
	free(chain.items);
	free(ends);
}
