#include "record/times.h"

#include <sys/resource.h>

#include "base/table/folder.h"
#include "record/process.h"

#define TIME_COLUMNS \
	"start_ms,rmeta_ms,finish_ms,frontend_ms,cost_ms,cpu_ms,profiler_ms,peak_mb,linker,detail," \
	"detail_reason,crate_id,unused_externs,paused_ms"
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

/* Of the largest process that has been waited for. POSIX leaves this field to each system. */
static int64_t
children_peak_bytes(void)
{
	struct rusage usage;
	getrusage(RUSAGE_CHILDREN, &usage);
#ifdef __APPLE__
	return usage.ru_opaque[0];
#else
	return (int64_t)usage.ru_maxrss * 1024;
#endif
}

Stopwatch
stopwatch_start(void)
{
	return (Stopwatch){.start = clock_now(),
	                   .unix_start = clock_unix(),
	                   .rmeta = UNKNOWN,
	                   .paused = -tether_paused(),
	                   .cpu = -children_cpu()};
}

void
stopwatch_stop(Stopwatch *watch)
{
	watch->finish = clock_now();
	watch->paused += tether_paused();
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
	put_time(out, MAX(span - stages->overhead.lowering - stages->overhead.llvm_delay, 0));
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
times_save(const char *capture, const Stopwatch *watch, const RunFacts *facts)
{
	Stages stages = facts->stages ? *facts->stages : (Stages){.codegen_start = UNKNOWN};
	Overhead added = stages.overhead;
	Nanos on_main_thread = added.frontend + added.lowering + added.closing;
	Nanos cost =
	    MAX(watch->finish - watch->start - watch->paused - on_main_thread - added.llvm_delay, 0);

	TableWriter out = writer_create(format_text("%s/times.tsv", capture));
	put_header(&out, facts->stages ? TIME_COLUMNS "," STAGE_COLUMNS : TIME_COLUMNS);
	put_time(&out, facts->first_start ? facts->first_start : watch->start);
	put_time(&out, facts->first_rmeta ? facts->first_rmeta : watch->rmeta);
	put_time(&out, clock_now());
	put_time(&out, MIN(frontend_time(watch, &stages), cost));
	put_time(&out, cost);
	put_time(&out, MAX(watch->cpu - on_main_thread - added.llvm, 0));
	put_time(&out, on_main_thread + added.llvm_delay);
	put_count(&out, (children_peak_bytes() + MILLION / 2) / MILLION);
	put_text(&out, str_from(facts->linker ? facts->linker : ""));
	put_field(&out, facts->stages ? STR("stages") : STR("times"));
	put_field(&out, str_from(facts->reason ? facts->reason : ""));
	put_text(&out, facts->crate_id);
	put_text(&out, facts->unused_externs);
	put_time(&out, watch->paused);
	if (facts->stages)
		put_stages(&out, watch, &stages);
	end_row(&out);
	writer_close(&out);
}

Moments
times_load(const char *capture, CargoUnit *unit)
{
	Table table = table_load_in(capture, "times.tsv", TIME_COLUMNS);
	if (!table.rows.count)
		die("%s: this command did not finish; make the build succeed, then capture it anew",
		    capture);
	const Row *row = unit->details = &table.rows.items[0];
	unit->frontend = time_in(row, "frontend_ms");
	unit->cost = time_in(row, "cost_ms");
	unit->link = time_in(row, "link_ms");
	return (Moments){time_in(row, "start_ms"), time_in(row, "rmeta_ms"), time_in(row, "finish_ms"),
	                 time_in(row, "paused_ms")};
}
