#include "analyse/generics/tables.h"

#include <stdlib.h>

#include "analyse/generics/causes.h"
#include "analyse/generics/family.h"
#include "analyse/generics/sharing.h"
#include "base/file.h"
#include "base/rank.h"
#include "predict/schedule/simulate.h"

/* Work that is less than this part of the wall time is not worth simulating. */
enum { SMALLEST_PART = 1000 };

typedef VEC(Ranked) Ranking;

/* Runs the build with one change after another. */
typedef struct {
	const Build *recorded;
	Build build;
	Simulator *simulator;
	Setup setup;
	Nanos wall;
} Bench;

static Bench *
bench_new(const Recording *recording)
{
	Bench *bench = xcalloc(1, sizeof *bench);
	*bench = (Bench){&recording->build, build_copy(&recording->build), .setup = recording->setup};
	bench->simulator = simulator_new(&bench->build);
	bench->wall = simulate(bench->simulator, &bench->setup)->wall;
	return bench;
}

/* A shorter unit can upset cargo's order by chance, so this is kept between nothing and SPARE. */
static Nanos
wall_saving(Bench *bench, TrimList trims, Nanos spare)
{
	if (spare <= bench->wall / SMALLEST_PART)
		return spare ? UNKNOWN : 0;
	for (size_t i = 0; i < trims.count; i++)
		trim_unit(&bench->build, trims.items[i]);
	Nanos saving = bench->wall - simulate(bench->simulator, &bench->setup)->wall;
	for (size_t i = 0; i < trims.count; i++) {
		Unit *unit = &bench->build.units.items[trims.items[i].unit];
		IdList deps = unit->deps;
		*unit = bench->recorded->units.items[trims.items[i].unit];
		unit->deps = deps;
	}
	return MIN(MAX(saving, 0), spare);
}

static Ranking
rank_generics(const Catalog *catalog)
{
	Ranking ranking = {0};
	for (Id id = 0; id < catalog->definitions.count; id++) {
		const Definition *definition = &catalog->definitions.items[id];
		if (definition->is_generic)
			VEC_PUSH(ranking, (Ranked){definition->backend, definition->name, id});
	}
	rank(ranking.items, ranking.count);
	return ranking;
}

static void
put_sharing(TableWriter *out, Bench *bench, const Sharing *sharing)
{
	put_count(out, (int64_t)sharing->copies);
	put_time(out, sharing->repeated);
	put_time(out, sharing->spare);
	put_time(out, wall_saving(bench, sharing->trims, sharing->spare));
}

void
put_generics(Catalog *catalog, TableWriter *out)
{
	Ranking ranking = rank_generics(catalog);
	Bench *bench = bench_new(catalog->recording);
	put_header(out, "def,instances,units,backend_ms,measured_ms,cause,cause_ms,"
	                "copies,repeated_ms,spare_ms,saves_ms,holder");
	for (size_t i = 0; i < ranking.count; i++) {
		const Definition *definition = &catalog->definitions.items[ranking.items[i].id];
		CauseList causes = find_causes(catalog, ranking.items[i].id);
		Sharing sharing = find_sharing(catalog, ranking.items[i].id);
		put_field(out, definition->name);
		put_count(out, (int64_t)definition->count);
		put_count(out, (int64_t)definition->unit_count);
		put_time(out, definition->backend);
		put_time(out, definition->measured);
		put_field(out, causes.items[0].symbol);
		put_time(out, causes.items[0].backend);
		put_sharing(out, bench, &sharing);
		put_field(out, sharing.spare && sharing.holder == NO_ID
		                   ? STR("(a new crate)")
		                   : build_name(&catalog->recording->build, sharing.holder));
		end_row(out);
		free(causes.items);
		free(sharing.trims.items);
	}
}

void
put_calls(Catalog *catalog, TableWriter *out)
{
	FamilyList families = find_families(catalog);
	put_header(out, "generic,instances,total_ms,pulled_in,through,calls,def");
	for (const Family *family = families.items; family < families.items + families.count;
	     family++) {
		put_text(out, str_from(spoken_name(catalog, family->leader)));
		put_count(out, (int64_t)family->count);
		put_time(out, family->backend);
		put_count(out, (int64_t)(family->instances.count - family->count));
		put_text(out, str_from(spoken_name(catalog, family->through)));
		put_text(out, str_from(spoken_name(catalog, family->calls)));
		put_field(out, catalog->definitions.items[family->leader].name);
		end_row(out);
	}
	free(families.items);
}

void
put_causes(Catalog *catalog, TableWriter *out)
{
	Ranking ranking = rank_generics(catalog);
	put_header(out, "def,unit,cause,instances,backend_ms");
	for (size_t i = 0; i < ranking.count; i++) {
		CauseList causes = find_causes(catalog, ranking.items[i].id);
		for (const Cause *cause = causes.items; cause < causes.items + causes.count; cause++) {
			put_field(out, ranking.items[i].name);
			put_field(out, build_name(&catalog->recording->build, cause->unit));
			put_field(out, cause->symbol);
			put_count(out, (int64_t)cause->instances);
			put_time(out, cause->backend);
			end_row(out);
		}
		free(causes.items);
	}
}

void
put_generics_total(Catalog *catalog, TableWriter *out)
{
	Ranking ranking = rank_generics(catalog);
	Definition all = {0};
	Sharing shared = {0};
	for (size_t i = 0; i < ranking.count; i++) {
		Sharing sharing = find_sharing(catalog, ranking.items[i].id);
		all.count += catalog->definitions.items[ranking.items[i].id].count;
		all.backend += ranking.items[i].value;
		shared.copies += sharing.copies;
		shared.repeated += sharing.repeated;
		shared.spare += sharing.spare;
		add_trims(&shared.trims, sharing.trims);
		free(sharing.trims.items);
	}
	put_header(out, "generics,instances,backend_ms,share,measured_share,jobs,"
	                "copies,repeated_ms,spare_ms,saves_ms");
	put_count(out, (int64_t)ranking.count);
	put_count(out, (int64_t)all.count);
	put_time(out, all.backend);
	put_real(out, (double)all.backend / (double)MAX(catalog->backend, 1));
	put_real(out, (double)catalog->measured / (double)MAX(catalog->backend, 1));
	put_count(out, catalog->recording->setup.jobs);
	put_sharing(out, bench_new(catalog->recording), &shared);
	end_row(out);
}

static void
write_table(Catalog *catalog, void (*put)(Catalog *, TableWriter *), const char *folder,
            const char *name)
{
	TableWriter out = writer_create(format_text("%s/%s", folder, name));
	put(catalog, &out);
	writer_close(&out);
}

void
write_generics(Catalog *catalog, const char *folder)
{
	write_table(catalog, put_generics, folder, "generics.tsv");
	write_table(catalog, put_calls, folder, "calls.tsv");
	write_table(catalog, put_causes, folder, "causes.tsv");
	write_table(catalog, put_generics_total, folder, "total.tsv");
}
