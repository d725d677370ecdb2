#include "analyse/remedy/price.h"

#include <stdlib.h>

#include "analyse/remedy/future.h"
#include "predict/schedule/whatif.h"

/* A judgement of how far identical builds differ: a time for small ones, else a share. */
enum { LEAST_SAVING = 250 * NANOS_PER_MS, LEAST_PERCENT = 2 };

/*
 * No two builds are alike. Besides the recorded one, each change is tried in pairs of builds whose
 * units take up to a tenth more and as much less, and where cargo breaks its ties otherwise. The
 * range leaves out a tenth of these on either side.
 */
enum { PAIRS = 10, RUNS = 1 + 2 * PAIRS, OUTLIERS = 2 };

/*
 * Another recording also finds the machine faster or slower as a whole, and gives a finder other
 * figures to work from. The range is widened by this factor; cratetime-figures(7) has how it held.
 */
static const double BETWEEN_RECORDINGS = 1.25;

/*
 * A finder that searched for its own saving, as the planner does, picked what suits this
 * recording's chances. Its range is at least this share of the build each way, fitted likewise.
 */
enum { SEARCHED_PERCENT = 6 };

typedef struct {
	Nanos likely, low, high;
} Saving;

typedef struct {
	RowList rows;
	Saving saves;
	Nanos correction; /* the saving that its rows give, less the one that is simulated */
} Proposed;

typedef VEC(Proposed) ProposedList;

Nanos
least_saving(Nanos wall)
{
	return MAX(LEAST_SAVING, wall / 100 * LEAST_PERCENT);
}

/* The first of its rows that has a value in COLUMN; else its first. */
static const Row *
row_with(const Proposed *remedy, const char *column)
{
	for (size_t i = 0; i < remedy->rows.count; i++)
		if (text_in(remedy->rows.items[i], column).len)
			return remedy->rows.items[i];
	return remedy->rows.items[0];
}

static Str
text_of_remedy(const Proposed *remedy, const char *column)
{
	return text_in(row_with(remedy, column), column);
}

static Nanos
time_of_remedy(const Proposed *remedy, const char *column, Nanos otherwise)
{
	const Row *row = row_with(remedy, column);
	return text_in(row, column).len ? row_millionths(row, column_of(row, column)) : otherwise;
}

static ProposedList
gather(const Table *table)
{
	ProposedList list = {0};
	Interner names = {0};
	Buf key = {0};
	for (size_t i = 0; i < table->rows.count; i++) {
		const Row *row = &table->rows.items[i];
		Id id = intern(&names, key_of_pair(&key, row_name(row, column_of(row, "remedy")),
		                                   text_in(row, "advice")));
		if (id >= list.count)
			VEC_PUSH(list, (Proposed){0});
		VEC_PUSH(list.items[id].rows, row);
	}
	free(key.ptr);
	intern_free(&names);
	return list;
}

/* The parts of one unit vary together, and as that unit does in the build without the change. */
static double
jitter(const Future *future, Id unit, size_t run)
{
	return chance_factor(build_name(&future->build, future->origins.items[unit]), run);
}

/* Fills WALLS with the times of the first COUNT runs, after the changes in ROWS. */
static void
run_varied(const Recording *recording, RowList rows, Nanos *walls, size_t count)
{
	Future future = future_with(recording, rows);
	Build *build = &future.build;
	Unit *unvaried = xduplicate(build->units.items, build->units.count, sizeof(Unit));
	Simulator *simulator = simulator_new(build);
	for (size_t run = 0; run < count; run++) {
		for (Id id = 0; run && id < build->units.count; id++)
			unit_scale(build, id, jitter(&future, id, run));
		future.setup.seed = run;
		walls[run] = simulate(simulator, &future.setup)->wall;
		memcpy(build->units.items, unvaried, build->units.count * sizeof(Unit));
	}
	simulator_free(simulator);
	free(unvaried);
	future_free(&future);
}

static Saving
simulate_saving(const Recording *recording, RowList rows, const Nanos *before, size_t runs)
{
	Nanos savings[RUNS];
	run_varied(recording, rows, savings, runs);
	for (size_t run = 0; run < runs; run++)
		savings[run] = before[run] - savings[run];
	sort(savings, runs, sizeof *savings, compare_times);
	size_t outliers = runs * OUTLIERS / RUNS;
	return (Saving){savings[runs / 2], savings[outliers], savings[runs - 1 - outliers]};
}

static Str
basis_of(const Proposed *remedy)
{
	if (text_of_remedy(remedy, "basis").len)
		return text_of_remedy(remedy, "basis");
	return text_of_remedy(remedy, "saves_ms").len ? STR("measured") : STR("simulated");
}

/* A measured saving has only the range that came with it. */
static void
price(Proposed *remedy, Saving simulated, Nanos wall)
{
	Nanos likely = time_of_remedy(remedy, "saves_ms", simulated.likely);
	Nanos margin = (Nanos)((double)llabs(likely) * (BETWEEN_RECORDINGS - 1));
	Saving saves = {likely,
	                MIN(simulated.low, likely) - (Nanos)((double)margin / BETWEEN_RECORDINGS),
	                MAX(simulated.high, likely) + margin};
	if (text_of_remedy(remedy, "saves_ms").len) {
		Nanos spread = wall / 100 * SEARCHED_PERCENT;
		saves.low = MIN(saves.low, MAX(likely - spread, 0));
		saves.high = MAX(saves.high, likely + spread);
	}
	if (str_equal_nocase(basis_of(remedy), STR("measured")))
		saves = (Saving){likely, likely, likely};
	remedy->saves = (Saving){likely, time_of_remedy(remedy, "low_ms", saves.low),
	                         time_of_remedy(remedy, "high_ms", saves.high)};
	remedy->correction = likely - simulated.likely;
}

/* One run sorts out most remedies: those that save less than a quarter of what they must. */
static bool
is_worthwhile(const Recording *recording, Proposed *remedy, const Nanos *before, bool keeps_all)
{
	Nanos least = MAX(least_saving(before[0]), time_of_remedy(remedy, "least_ms", 0));
	price(remedy, simulate_saving(recording, remedy->rows, before, 1), before[0]);
	if (remedy->saves.likely < least / 4 && !keeps_all)
		return false;
	Saving simulated = simulate_saving(recording, remedy->rows, before, RUNS);
	price(remedy, simulated, before[0]);
	bool is_given = text_of_remedy(remedy, "saves_ms").len > 0;
	return keeps_all || (remedy->saves.likely >= least && (is_given || simulated.low > 0));
}

static bool
is_footnote(const Proposed *remedy)
{
	return str_equal(text_of_remedy(remedy, "footnote"), STR("1"));
}

static int
largest_first(const void *left, const void *right)
{
	const Proposed *a = left;
	const Proposed *b = right;
	if (is_footnote(a) != is_footnote(b))
		return COMPARE(is_footnote(a), is_footnote(b));
	if (a->saves.likely != b->saves.likely)
		return COMPARE(b->saves.likely, a->saves.likely);
	int order = str_compare(text_of_remedy(a, "advice"), text_of_remedy(b, "advice"));
	return order ? order : str_compare(text_of_remedy(a, "remedy"), text_of_remedy(b, "remedy"));
}

static void
put_priced(const Proposed *remedy, Nanos wall, Nanos together, TableWriter *out)
{
	put_field(out, text_of_remedy(remedy, "remedy"));
	put_field(out,
	          text_of_remedy(remedy, text_of_remedy(remedy, "advice").len ? "advice" : "remedy"));
	put_time(out, remedy->saves.likely);
	put_time(out, remedy->saves.low);
	put_time(out, remedy->saves.high);
	put_real(out, (double)remedy->saves.likely / (double)wall);
	put_time(out, together);
	put_field(out, text_in(remedy->rows.items[0], "unit"));
	put_field(out, text_of_remedy(remedy, "evidence"));
	put_field(out, text_of_remedy(remedy, "command"));
	put_field(out, basis_of(remedy));
	put_count(out, is_footnote(remedy));
	end_row(out);
}

void
put_prices(const Recording *recording, const Table *remedies, size_t top, bool keeps_all,
           TableWriter *out)
{
	Nanos before[RUNS];
	ProposedList list = gather(remedies);
	if (list.count)
		run_varied(recording, (RowList){0}, before, RUNS);
	size_t kept = 0;
	for (size_t i = 0; i < list.count; i++)
		if (is_worthwhile(recording, &list.items[i], before, keeps_all))
			list.items[kept++] = list.items[i];
	sort(list.items, kept, sizeof *list.items, largest_first);
	put_header(out, PRICED_COLUMNS);
	RowList so_far = {0};
	Nanos corrections = 0;
	for (size_t i = 0; i < MIN(kept, top); i++) {
		const Proposed *remedy = &list.items[i];
		if (is_footnote(remedy)) {
			put_priced(remedy, before[0], UNKNOWN, out);
			continue;
		}
		for (size_t k = 0; k < remedy->rows.count; k++)
			VEC_PUSH(so_far, remedy->rows.items[k]);
		corrections += remedy->correction;
		Nanos together = i ? simulate_saving(recording, so_far, before, RUNS).likely + corrections
		                   : remedy->saves.likely;
		put_priced(remedy, before[0], together, out);
	}
	free(so_far.items);
}
