#include "record/times.h"

#include <sys/resource.h>

#include "base/table/folder.h"
#include "read/profile/stages.h"
#include "record/process.h"
#include "record/profiles.h"

#define TIME_COLUMNS "start_ms,finish_ms,frontend_ms,cost_ms,cpu_ms,profiler_ms"
#define STAGE_COLUMNS \
	"startup_ms,metadata_ms,backend_ms,link_ms,codegen_ms,cgu_lowering,cgu_llvm,cgu_lto"

static Nanos
children_cpu(void)
{
	struct rusage usage;
	getrusage(RUSAGE_CHILDREN, &usage);
	return (Nanos)(usage.ru_utime.tv_sec + usage.ru_stime.tv_sec) * NANOS_PER_SECOND +
	       (Nanos)(usage.ru_utime.tv_usec + usage.ru_stime.tv_usec) * 1000;
}

Stopwatch
stopwatch_start(void)
{
	return (Stopwatch){
	    .start = clock_now(), .unix_start = clock_unix(), .rmeta = UNKNOWN, .cpu = -children_cpu()};
}

void
stopwatch_stop(Stopwatch *watch)
{
	watch->finish = clock_now();
	watch->cpu += children_cpu();
}

static Nanos
startup_time(const Stopwatch *watch, const Stages *stages)
{
	return MAX(stages->started_at - watch->unix_start, 0);
}

static void
put_stages(TableWriter *out, const Stopwatch *watch, const Stages *stages)
{
	put_time(out, startup_time(watch, stages));
	put_time(out, stages->metadata);
	put_time(out, stages->backend);
	put_time(out, stages->link);
	Nanos span = stages->codegen_start == UNKNOWN ? 0 : stages->codegen_end - stages->codegen_start;
	put_time(out, MAX(span - stages->overhead.lowering, 0));
	put_times(out, stages->lowering.items, stages->lowering.count);
	put_times(out, stages->llvm.items, stages->llvm.count);
	put_times(out, stages->lto.items, stages->lto.count);
}

/* Up to the rmeta; without one, up to the first CGU. */
static Nanos
frontend_time(const Stopwatch *watch, const Stages *stages)
{
	if (watch->rmeta == UNKNOWN && stages->codegen_start == UNKNOWN)
		return UNKNOWN;
	Nanos time = watch->rmeta != UNKNOWN ? watch->rmeta - watch->start
	                                     : startup_time(watch, stages) + stages->codegen_start;
	return MAX(time - stages->overhead.frontend, 0);
}

void
times_save(const char *capture, const Stopwatch *watch)
{
	Words profiles = profiles_find(capture);
	Stages stages = {.codegen_start = UNKNOWN};
	if (profiles.count)
		stages = read_stages(VEC_LAST(profiles));
	Nanos profiler = stages.overhead.frontend + stages.overhead.lowering + stages.overhead.closing;
	Nanos cost = MAX(watch->finish - watch->start - profiler, 0);

	TableWriter out = writer_create(format_text("%s/times.tsv", capture));
	put_header(&out, profiles.count ? TIME_COLUMNS "," STAGE_COLUMNS : TIME_COLUMNS);
	put_time(&out, watch->start);
	put_time(&out, watch->finish);
	put_time(&out, MIN(frontend_time(watch, &stages), cost));
	put_time(&out, cost);
	put_time(&out, MAX(watch->cpu - profiler, 0));
	put_time(&out, profiler);
	if (profiles.count)
		put_stages(&out, watch, &stages);
	end_row(&out);
	writer_close(&out);
}

Nanos
times_load(const char *capture, CargoUnit *unit)
{
	Table table = table_load_in(capture, "times.tsv", TIME_COLUMNS);
	if (!table.rows.count)
		die("%s: this command did not finish; make the build succeed, then capture it anew",
		    capture);
	const Row *row = unit->details = &table.rows.items[0];
	unit->start = time_in(row, "start_ms");
	unit->frontend = time_in(row, "frontend_ms");
	unit->cost = time_in(row, "cost_ms");
	unit->link = time_in(row, "link_ms");
	return time_in(row, "finish_ms");
}
