#include "join/spread.h"

#include <stdlib.h>

#include "base/intern.h"
#include "read/profile/labels.h"
#include "read/rust/defpath.h"
#include "read/rust/syntax.h"

/* These are part of rustc, so they are nobody's to rewrite. */
#define BUILT_IN_MACROS \
	"include! include_bytes! include_str! concat! stringify! env! format_args! " \
	"const_format_args! assert!"

typedef struct {
	Str unit, symbol, phase, task, subject;
	Nanos time, shared;
} Spent;

/* Those among whom some time is divided. Each has a symbol or a subject, and its weight for a time.
 */
typedef VEC(Spent) Takers;

typedef struct {
	Takers instantiation, declarative;
	Interner derives;
	VEC(Takers) derived; /* by derive */
} Spreader;

static void
put_spent(TableWriter *out, Spent spent)
{
	put_field(out, spent.unit);
	put_field(out, spent.symbol);
	put_field(out, spent.phase);
	put_field(out, spent.task);
	put_field(out, spent.subject);
	put_time(out, spent.time);
	put_time(out, spent.shared);
	end_row(out);
}

static void
put_divided(TableWriter *out, Spent whole, Takers takers)
{
	Nanos *weights = xcalloc(2 * takers.count, sizeof *weights);
	Nanos *parts = weights + takers.count;
	for (size_t i = 0; i < takers.count; i++)
		weights[i] = takers.items[i].time;
	apportion(whole.time, weights, takers.count, parts);
	for (size_t i = 0; i < takers.count; i++) {
		Spent taker = takers.items[i];
		put_spent(
		    out,
		    (Spent){whole.unit, taker.symbol.len ? taker.symbol : whole.symbol, whole.phase,
		            whole.task, taker.subject.len ? taker.subject : whole.subject, parts[i],
		            (Nanos)((double)parts[i] * (double)taker.shared / (double)MAX(taker.time, 1))});
	}
	free(weights);
}

/* An impl's weight is the time that it took to check. */
static void
gather_derived(Spreader *spreader, const UnitTables *tables)
{
	Interner paths = {0};
	Nanos *times = xcalloc(tables->frontend.rows.count, sizeof *times);
	for (size_t i = 0; i < tables->frontend.rows.count; i++) {
		const Row *row = &tables->frontend.rows.items[i];
		times[intern(&paths, text_in(row, "symbol"))] += time_in(row, "self_ms");
	}
	for (size_t i = 0; i < tables->names.rows.count; i++) {
		const Row *row = &tables->names.rows.items[i];
		Id path = text_in(row, "derive").len ? intern_find(&paths, text_in(row, "path")) : NO_ID;
		if (path == NO_ID)
			continue;
		Id derive = intern(&spreader->derives, text_in(row, "derive"));
		if (derive == spreader->derived.count)
			VEC_PUSH(spreader->derived, (Takers){0});
		VEC_PUSH(spreader->derived.items[derive],
		         (Spent){.symbol = text_in(row, "path"), .time = times[path]});
	}
	free(times);
	intern_free(&paths);
}

/* rustc's statistics have procedural macros too. Their time is known, and so is that they are. */
static void
gather_declarative(Spreader *spreader, const UnitTables *tables)
{
	Interner procedural = {0};
	for (size_t i = 0; tables->macros.rows.count && i < tables->frontend.rows.count; i++)
		intern(&procedural, defpath_last(text_in(&tables->frontend.rows.items[i], "subject")));
	for (size_t i = 0; i < tables->macros.rows.count; i++) {
		const Row *row = &tables->macros.rows.items[i];
		Str name = text_in(row, "macro");
		Spent taker = {.time = count_in(row, "bytes")};
		if (intern_find(&procedural, name) == NO_ID && !str_is_listed(name, BUILT_IN_MACROS) &&
		    str_eat_end(&name, STR("!")))
			taker.subject = str_from(format_text(DECLARATIVE "%.*s", STR_ARG(name)));
		VEC_PUSH(spreader->declarative, taker);
	}
	intern_free(&procedural);
}

static Takers
takers_of(const Spreader *spreader, Spent spent)
{
	Str subject = spent.subject;
	if (defpath_parent(spent.symbol).len)
		return (Takers){0};
	if (str_equal(spent.task, str_from(TASK_TEXTS[TASK_INSTANCES])))
		return spreader->instantiation;
	if (str_equal(spent.task, str_from(TASK_TEXTS[TASK_MACROS])) && !subject.len)
		return spreader->declarative;
	Id derive = str_eat(&subject, STR("#[derive(")) && str_eat_end(&subject, STR(")]"))
	                ? intern_find(&spreader->derives, last_name(subject))
	                : NO_ID;
	return derive == NO_ID ? (Takers){0} : spreader->derived.items[derive];
}

void
spread_costs(const UnitTables *tables, TableWriter *out)
{
	Spreader spreader = {0};
	gather_derived(&spreader, tables);
	gather_declarative(&spreader, tables);
	put_header(out, "unit,symbol,phase,task,subject,self_ms,shared_ms");
	for (size_t i = 0; i < tables->backend.rows.count; i++) {
		const Row *row = &tables->backend.rows.items[i];
		Spent spent = {text_in(row, "unit"), text_in(row, "symbol"),
		               str_from(PHASE_NAMES[PHASE_BACKEND]), .time = time_in(row, "self_ms"),
		               .shared = time_in(row, "shared_ms")};
		put_spent(out, spent);
		VEC_PUSH(spreader.instantiation, spent);
	}
	for (size_t i = 0; i < tables->frontend.rows.count; i++) {
		const Row *row = &tables->frontend.rows.items[i];
		Spent spent = {text_in(row, "unit"),    text_in(row, "symbol"),
		               text_in(row, "phase"),   text_in(row, "task"),
		               text_in(row, "subject"), .time = time_in(row, "self_ms")};
		spent.shared = count_in(row, "shared") == 1 ? spent.time : 0;
		Takers takers = takers_of(&spreader, spent);
		if (takers.count)
			put_divided(out, spent, takers);
		else
			put_spent(out, spent);
	}
}
