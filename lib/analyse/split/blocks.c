/*
 * Each atom gets a label, mostly its module, and the labels are put in layers. An atom that needs a
 * higher layer, or that a lower one needs, then moves there.
 */
#include "analyse/split/blocks.h"

#include <stdlib.h>

#include "analyse/needs/layers.h"
#include "analyse/split/vote.h"
#include "base/rank.h"

enum {
	MOST_MODULES = 256, /* the lighter ones share their parents' labels */
	MOST_FRAGMENTS = 128,
	FINEST = 128, /* a piece of a module has this fraction of the crate, or more */
	HEAVY = 8,    /* a module with this fraction is labelled piece by piece */
};

_Static_assert(MOST_MODULES + MOST_FRAGMENTS + FINEST <= MAX_BLOCKS,
               "modules, pieces and fragments must fit");

typedef struct {
	Id *of_atom;
	size_t count;
} Labels;

/* By module, its label. OWN has the time of each, less its children's. */
static Id *
label_modules(const Atoms *atoms, const Nanos *own, BlockRule rule, size_t *label_count)
{
	Id count = atoms_crate(atoms)->modules.count;
	Ranked *trees = xcalloc(count, sizeof *trees);
	for (Id module = count; module--;) {
		trees[module].id = module;
		trees[module].value += own[module];
		if (module)
			trees[parent_in_crate(atoms, module)].value += trees[module].value;
	}
	rank(trees, count);
	Id *labels = xcalloc(count, sizeof *labels);
	for (Id i = 0; i < count; i++) {
		Id parent = parent_in_crate(atoms, trees[i].id);
		bool is_apart =
		    *label_count < MOST_MODULES && (!i || !parent || rule != BLOCKS_TOP_MODULES);
		labels[trees[i].id] = is_apart ? (Id)(*label_count)++ : labels[parent];
	}
	free(trees);
	return labels;
}

/*
 * Within a heavy module, an atom that only one piece uses belongs to that piece. By atom, the one
 * that heads its piece; TIMES gets the time of each piece.
 */
static Id *
find_pieces(const Atoms *atoms, const Nanos *own, Nanos *times)
{
	Id *heads = xcalloc(atoms->count, sizeof *heads);
	for (Id atom = (Id)atoms->count; atom--;) {
		Id module = atoms->atoms[atom].module, head = NO_ID;
		Ids users = graph_targets(&atoms->users, atom);
		bool is_light = atoms->atoms[atom].time < atoms->time / FINEST;
		for (size_t i = 0; i < users.count && is_light && own[module] >= atoms->time / HEAVY; i++)
			if (atoms->atoms[users.items[i]].module == module)
				head =
				    head == NO_ID || head == heads[users.items[i]] ? heads[users.items[i]] : atom;
		heads[atom] = head == NO_ID ? atom : head;
		times[heads[atom]] += atoms->atoms[atom].time;
	}
	return heads;
}

static Labels
label_atoms(const Atoms *atoms, BlockRule rule)
{
	Nanos *own = xcalloc(atoms_crate(atoms)->modules.count, sizeof *own);
	for (Id atom = 0; atom < atoms->count; atom++)
		own[atoms->atoms[atom].module] += atoms->atoms[atom].time;
	Labels labels = {.of_atom = xcalloc(atoms->count, sizeof(Id))};
	Id *of_module = label_modules(atoms, own, rule, &labels.count);
	Nanos *times = xcalloc(atoms->count, sizeof *times);
	Id *heads = find_pieces(atoms, own, times);
	for (Id atom = (Id)atoms->count; atom--;) {
		Id module = atoms->atoms[atom].module;
		if (rule < BLOCKS_UPWARD || own[module] < atoms->time / HEAVY ||
		    times[heads[atom]] <= atoms->time / FINEST)
			labels.of_atom[atom] = of_module[module];
		else
			labels.of_atom[atom] =
			    heads[atom] == atom ? (Id)labels.count++ : labels.of_atom[heads[atom]];
	}
	free(heads);
	free(times);
	free(of_module);
	free(own);
	return labels;
}

/* By atom, the label of the layer that it must move to. */
static Id *
find_hosts(const Atoms *atoms, const Labels *labels, bool upward)
{
	Id *heights = layer_groups(&atoms->needs, &atoms->users, labels->of_atom, labels->count);
	Id *hosts = xcalloc(atoms->count, sizeof *hosts);
	for (Id i = 0; i < atoms->count; i++) {
		Id atom = upward ? i : (Id)atoms->count - 1 - i;
		Ids others = graph_targets(upward ? &atoms->needs : &atoms->users, atom);
		hosts[atom] = labels->of_atom[atom];
		for (size_t k = 0; k < others.count; k++)
			if ((heights[hosts[others.items[k]]] > heights[hosts[atom]]) == upward)
				hosts[atom] = hosts[others.items[k]];
	}
	free(heights);
	return hosts;
}

/*
 * What moves from one label to another is a fragment. The heaviest get labels of their own, so that
 * they can go above or below both; the rest take the label that they move to.
 */
static void
untie(const Atoms *atoms, Labels *labels, bool upward)
{
	Id *hosts = find_hosts(atoms, labels, upward);
	size_t side = labels->count;
	Id *of_pair = xcalloc(side * side, sizeof *of_pair); /* a fragment plus one, then its label */
	VEC(Ranked) fragments = {0};
	for (Id atom = 0; atom < atoms->count; atom++) {
		Id pair = (Id)(labels->of_atom[atom] * side + hosts[atom]);
		if (hosts[atom] == labels->of_atom[atom])
			continue;
		if (!of_pair[pair]) {
			VEC_PUSH(fragments, (Ranked){.id = pair});
			of_pair[pair] = (Id)fragments.count;
		}
		fragments.items[of_pair[pair] - 1].value += atoms->atoms[atom].time;
	}
	rank(fragments.items, fragments.count);
	for (size_t i = 0; i < fragments.count; i++)
		of_pair[fragments.items[i].id] = i < MOST_FRAGMENTS ? (Id)labels->count++ : 0;
	for (Id atom = 0; atom < atoms->count; atom++) {
		Id label = of_pair[labels->of_atom[atom] * side + hosts[atom]];
		labels->of_atom[atom] = label ? label : hosts[atom];
	}
	free(fragments.items);
	free(of_pair);
	free(hosts);
}

/* Numbers from 0, in the same order, those of COUNT groups that have members. Returns how many. */
static size_t
drop_empty(Id *group_of, size_t member_count, size_t count)
{
	Id *numbers = xcalloc(count + 1, sizeof *numbers);
	for (size_t i = 0; i < member_count; i++)
		numbers[group_of[i] + 1] = 1;
	for (size_t group = 0; group < count; group++)
		numbers[group + 1] += numbers[group];
	for (size_t i = 0; i < member_count; i++)
		group_of[i] = numbers[group_of[i]];
	count = numbers[count];
	free(numbers);
	return count;
}

Blocks
blocks_form(const Atoms *atoms, BlockRule rule)
{
	Labels labels = label_atoms(atoms, rule);
	if (rule >= BLOCKS_UPWARD)
		untie(atoms, &labels, rule == BLOCKS_UPWARD);
	labels.count = drop_empty(labels.of_atom, atoms->count, labels.count);
	Graph among_labels = graph_condense(&atoms->needs, labels.of_atom, labels.count);
	Components components = graph_components(&among_labels);

	Blocks blocks = {.count = components.count,
	                 .of_atom = labels.of_atom,
	                 .of_symbol = xcalloc(atoms->symbol_count, sizeof(Id)),
	                 .needs = graph_condense(&among_labels, components.of_node, components.count)};
	for (Id atom = 0; atom < atoms->count; atom++)
		blocks.of_atom[atom] = components.of_node[labels.of_atom[atom]];
	for (Id id = 0; id < atoms->symbol_count; id++)
		blocks.of_symbol[id] = blocks.of_atom[atoms->of_symbol[id]];
	blocks.of_module = vote_modules(atoms->codebase, atoms->unit, blocks.of_symbol, blocks.count);
	free(components.of_node);
	graph_free(&among_labels);
	return blocks;
}

void
blocks_free(Blocks *blocks)
{
	free(blocks->of_atom);
	free(blocks->of_symbol);
	free(blocks->of_module);
	graph_free(&blocks->needs);
}
