#include "join/charge.h"

#include <stdlib.h>

#include "base/rank.h"
#include "base/table/filter.h"
#include "join/blame.h"
#include "join/freed.h"
#include "read/rust/defpath.h"
#include "read/rust/mono_name.h"

typedef struct {
	const InstanceGraph *graph;
	Blames blames;
	Column unit, item, def, symbol, cause;
} Charger;

static Charger
charger_open(const InstanceGraph *graph, const Header *costs)
{
	return (Charger){graph,
	                 find_blames(graph),
	                 header_find(costs, STR("unit")),
	                 header_need(costs, STR("item")),
	                 header_find(costs, STR("def")),
	                 header_need(costs, STR("symbol")),
	                 header_find(costs, STR("cause"))};
}

/* Null if no root is known to reach the row's instance. */
static const Blame *
blame_of(const Charger *charger, const Row *row)
{
	Id node =
	    instance_named(charger->graph, row_text(row, charger->unit), row->fields[charger->item]);
	const Blame *blame = node == NO_ID ? NULL : &charger->blames.of_node[node];
	return blame && blame->root != NO_ID ? blame : NULL;
}

static bool
is_own_code(const Charger *charger, const Row *row)
{
	return defpath_parent(row->fields[charger->symbol]).len > 0;
}

/* Outside the graph, another crate's generic goes to the own type that it is instantiated with. */
static bool
goes_to_cause(const Charger *charger, const Row *row)
{
	return !is_own_code(charger, row) && row_text(row, charger->cause).len;
}

static Str
call_of(const InstanceGraph *graph, Id entry, Buf *text)
{
	const InstanceNode *node = &graph->nodes.items[entry];
	Str dropped = mono_dropped_type(node->item);
	if (!dropped.len)
		return intern_key(&graph->defs, node->def);
	text->len = 0;
	buf_add(text, STR(DROP_OF));
	mono_definition(text, dropped);
	return buf_str(text);
}

void
put_blamed_rows(const InstanceGraph *graph, TableReader *costs)
{
	Charger charger = charger_open(graph, &costs->header);
	Filter out = filter_open(&costs->header);
	Column needed_by = filter_column(&out, STR("needed_by"));
	Column shared = filter_column(&out, STR("shared"));
	Column caller = filter_column(&out, STR("caller"));
	Column call = filter_column(&out, STR("call"));
	Column steps = filter_column(&out, STR("steps"));
	filter_put_header(&out);
	Buf text = {0};
	for (const Row *row; (row = table_next(costs)); filter_put(&out)) {
		const Blame *blame = blame_of(&charger, row);
		filter_begin(&out, row);
		if (!blame) {
			bool is_guess = goes_to_cause(&charger, row);
			filter_set(&out, needed_by, row->fields[is_guess ? charger.cause : charger.symbol]);
			filter_set_count(&out, shared, is_guess);
			continue;
		}
		const InstanceNode *nodes = graph->nodes.items;
		filter_set(&out, needed_by, intern_key(&graph->symbols, nodes[blame->root].symbol));
		filter_set_count(&out, shared, owners_in(&charger.blames.sets, blame->needers).count != 1);
		filter_set(&out, caller,
		           intern_key(&graph->defs, nodes[charger.blames.leaders[blame->root]].def));
		filter_set(&out, call, blame->steps ? call_of(graph, blame->entry, &text) : STR(""));
		filter_set_count(&out, steps, blame->steps);
	}
	filter_close(&out);
}

typedef struct {
	Nanos all, shared;
} Charge;

typedef struct {
	Interner keys; /* a unit and a symbol */
	VEC(Charge) list;
	Nanos *freed; /* by the graph's symbol */
	Buf key;
} Charges;

static void
charge(Charges *charges, Str unit, Str symbol, Nanos time, bool is_shared)
{
	Id id = intern(&charges->keys, key_of_pair(&charges->key, unit, symbol));
	if (id == charges->list.count)
		VEC_PUSH(charges->list, (Charge){0});
	charges->list.items[id].all += time;
	charges->list.items[id].shared += is_shared ? time : 0;
}

/* The time of the instances that one set of symbols needs. */
typedef struct {
	Nanos time;
	Id unit;
} SetTime;

static void
charge_set(Charges *charges, const Charger *charger, Id set, SetTime left)
{
	const InstanceGraph *graph = charger->graph;
	Ids needers = owners_in(&charger->blames.sets, set);
	for (size_t rest = left.time ? needers.count : 0; rest; rest--) {
		Nanos part = left.time / (Nanos)rest;
		charge(charges, intern_key(&graph->units, left.unit),
		       intern_key(&graph->symbols, needers.items[rest - 1]), part, needers.count > 1);
		left.time -= part;
	}
}

static Charges
gather_charges(const Charger *charger, TableReader *costs)
{
	Column self = header_need(&costs->header, STR("self_ms"));
	Charges charges = {0};
	VEC(SetTime) sets = {0};
	Nanos total = 0;
	Column exported = header_find(&costs->header, STR("exported"));
	Nanos *times = xcalloc(charger->graph->nodes.count, sizeof *times);
	bool *is_exported = xcalloc(charger->graph->nodes.count, sizeof *is_exported);
	for (const Row *row; (row = table_next(costs));) {
		Nanos time = row_summand(row, self, &total);
		const Blame *blame = blame_of(charger, row);
		Str unit = charger->graph->has_units ? row_text(row, charger->unit) : STR("");
		if (blame) {
			times[blame - charger->blames.of_node] += time;
			is_exported[blame - charger->blames.of_node] |=
			    str_equal(row_text(row, exported), STR("1"));
		}
		if (!blame || blame->needers == TOO_MANY_OWNERS) {
			bool is_guess = !blame && goes_to_cause(charger, row);
			charge(&charges, unit, row->fields[is_guess ? charger->cause : charger->symbol], time,
			       is_guess);
			continue;
		}
		while (sets.count <= blame->needers)
			VEC_PUSH(sets, (SetTime){0});
		SetTime *set = &sets.items[blame->needers];
		*set = (SetTime){set->time + time, charger->graph->nodes.items[blame->root].unit};
	}
	for (Id set = 0; set < sets.count; set++)
		charge_set(&charges, charger, set, sets.items[set]);
	charges.freed = find_freed_times(charger->graph, times, is_exported);
	free(times);
	free(is_exported);
	free(sets.items);
	return charges;
}

/* What is freed without the symbol ID of CHARGES, beyond its own unshared time. */
static Nanos
callees_time(const InstanceGraph *graph, const Charges *charges, Id id)
{
	Str name = intern_key(&charges->keys, id);
	Id unit = intern_find(&graph->units, str_cut(&name, '\t'));
	Id symbol = unit == NO_ID ? NO_ID : intern_find_in(&graph->symbols, unit, name);
	Charge own = charges->list.items[id];
	return symbol == NO_ID ? 0 : MAX(charges->freed[symbol] - (own.all - own.shared), 0);
}

void
put_charges(const InstanceGraph *graph, TableReader *costs, TableWriter *out)
{
	Charger charger = charger_open(graph, &costs->header);
	Charges charges = gather_charges(&charger, costs);
	Ranked *ranking = xcalloc(charges.list.count, sizeof *ranking);
	for (Id id = 0; id < charges.list.count; id++)
		ranking[id] = (Ranked){charges.list.items[id].all, intern_key(&charges.keys, id), id};
	rank(ranking, charges.list.count);
	put_header(out, "unit,symbol,self_ms,shared_ms,callees_ms");
	for (size_t i = 0; i < charges.list.count; i++) {
		put_field(out, ranking[i].name);
		put_time(out, ranking[i].value);
		put_time(out, charges.list.items[ranking[i].id].shared);
		put_time(out, callees_time(graph, &charges, ranking[i].id));
		end_row(out);
	}
	free(ranking);
}
