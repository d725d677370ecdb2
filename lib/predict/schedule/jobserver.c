/* The rules are those of the coordinator in rustc_codegen_ssa/src/back/write.rs. */
#include "predict/schedule/jobserver.h"

#include <stdlib.h>

typedef enum { THREAD_MAIN, THREAD_WORKER } Thread;

/* Parsing, expansion, name resolution and metadata: what -Zthreads leaves serial. */
static const double serial_frontend_share = 0.3;

enum { ANALYSIS_PIECES = 64 };

static void
run_thread(Jobserver *server, Id id, Thread thread, Nanos time)
{
	heap_push(&server->timers, (HeapEntry){server->now + time, thread, id});
}

static void
run_main(Jobserver *server, Id id, Nanos time)
{
	server->compilers[id].main = MAIN_BUSY;
	run_thread(server, id, THREAD_MAIN, time);
}

static void
join_line(Jobserver *server, Id id)
{
	server->compilers[id].next_asking = NO_ID;
	if (server->first_asking == NO_ID)
		server->first_asking = id;
	else
		server->compilers[server->last_asking].next_asking = id;
	server->last_asking = id;
}

static void
request_tokens(Jobserver *server, Id id, size_t count)
{
	if (count && !server->compilers[id].requests)
		join_line(server, id);
	server->compilers[id].requests += (uint32_t)count;
}

static Nanos
task_time(const Rustc *rustc, Nanos time)
{
	time += rustc->unit->codegen.handoff;
	return rustc->shrink < 1 ? (Nanos)((double)time * rustc->shrink) : time;
}

static Nanos
analysis_piece(const Unit *unit)
{
	return (Nanos)((double)unit_frontend(unit) * (1 - serial_frontend_share) / ANALYSIS_PIECES);
}

static size_t
work_left(const Rustc *rustc)
{
	if (rustc->stage == STAGE_ANALYSIS)
		return ANALYSIS_PIECES - rustc->next;
	return rustc->stage == STAGE_LTO ? rustc->unit->codegen.lto_count - rustc->next : rustc->queued;
}

static void
start_worker(Jobserver *server, Id id)
{
	Rustc *rustc = &server->compilers[id];
	Nanos time;
	if (rustc->stage == STAGE_ANALYSIS) {
		time = analysis_piece(rustc->unit);
		rustc->next++;
	} else if (rustc->stage == STAGE_LTO) {
		time = task_time(rustc, rustc->unit->codegen.lto[rustc->next++]);
	} else {
		time = task_time(rustc, rustc->queue[--rustc->queued]);
	}
	run_thread(server, id, THREAD_WORKER, time);
}

/* Whether the workers have enough waiting for them that the main thread had better help. */
static bool
queue_full_enough(const Rustc *rustc)
{
	uint32_t expected = rustc->workers + MIN(rustc->tokens - rustc->workers, rustc->queued) + 1;
	return rustc->queued && rustc->queued >= expected - 3 * expected / 4;
}

static void
employ_main(Jobserver *server, Id id)
{
	Rustc *rustc = &server->compilers[id];
	if (rustc->stage == STAGE_LOWERING && !queue_full_enough(rustc)) {
		run_main(server, id, task_time(rustc, rustc->unit->codegen.lowering[rustc->next]));
		return;
	}
	rustc->main = MAIN_LENDING;
	if (work_left(rustc))
		start_worker(server, id);
	else
		rustc->workers--; /* one goes on with the main thread's token, and gives up its own */
}

/* Puts the compiler's tokens to work, and returns the spare ones. */
static void
coordinate(Jobserver *server, Id id)
{
	Rustc *rustc = &server->compilers[id];
	if (rustc->main == MAIN_IDLE)
		employ_main(server, id);
	for (; rustc->workers < rustc->tokens && work_left(rustc); rustc->workers++)
		start_worker(server, id);
	server->free_tokens += rustc->tokens - rustc->workers;
	rustc->tokens = rustc->workers;
}

static void
enter_stage(Rustc *rustc, Stage stage)
{
	rustc->stage = stage;
	rustc->next = 0;
}

/* A lone CGU gains nothing from threads. */
static bool
is_divided(const Codegen *codegen)
{
	return codegen->count && MAX(codegen->count, codegen->lto_count) > 1;
}

static Notice
end_frontend(Jobserver *server, Id id)
{
	Rustc *rustc = &server->compilers[id];
	const Codegen *codegen = &rustc->unit->codegen;
	Nanos left = rustc->unit->cost - unit_frontend(rustc->unit);
	if (server->whole_units || !is_divided(codegen) || !left) {
		enter_stage(rustc, STAGE_TAIL);
		run_main(server, id, left);
	} else {
		enter_stage(rustc, STAGE_LOWERING);
		rustc->shrink = left < codegen->span ? (double)left / (double)codegen->span : 1;
	}
	return NOTICE_RMETA;
}

/* Moves on from a stage in which no work is left and no thread runs. */
static Notice
end_stage(Jobserver *server, Id id)
{
	Rustc *rustc = &server->compilers[id];
	const Unit *unit = rustc->unit;
	if (rustc->stage == STAGE_PARSING && server->frontend_threads > 1 && unit->kind != UNIT_RUN) {
		enter_stage(rustc, STAGE_ANALYSIS);
		request_tokens(server, id, server->frontend_threads - 1);
	} else if (rustc->stage <= STAGE_ANALYSIS) {
		return end_frontend(server, id);
	} else if (rustc->stage == STAGE_LLVM && unit->codegen.lto_count) {
		enter_stage(rustc, STAGE_LTO);
		request_tokens(server, id, unit->codegen.lto_count);
	} else {
		enter_stage(rustc, STAGE_TAIL);
		run_main(server, id, MAX(unit->cost - unit_frontend(unit) - unit->codegen.span, 0));
	}
	return NOTICE_NONE;
}

static void
queue_lowered(Jobserver *server, Id id)
{
	Rustc *rustc = &server->compilers[id];
	Nanos time = rustc->unit->codegen.llvm[rustc->next++];
	uint32_t at = rustc->queued++;
	for (; at && rustc->queue[at - 1] > time; at--)
		rustc->queue[at] = rustc->queue[at - 1];
	rustc->queue[at] = time;
	request_tokens(server, id, 1);
	if (rustc->next == rustc->unit->codegen.count)
		enter_stage(rustc, STAGE_LLVM);
}

void
jobserver_launch(Jobserver *server, Id id, const Unit *unit)
{
	Rustc *rustc = &server->compilers[id];
	*rustc = (Rustc){.unit = unit, .stage = STAGE_PARSING, .queue = rustc->queue};
	Nanos serial = unit_frontend(unit);
	if (server->frontend_threads > 1 && unit->kind != UNIT_RUN)
		serial -= analysis_piece(unit) * ANALYSIS_PIECES;
	server->free_tokens--;
	run_main(server, id, serial);
}

Notice
jobserver_wake(Jobserver *server, HeapEntry timer)
{
	Rustc *rustc = &server->compilers[timer.id];
	if (rustc->stage == STAGE_TAIL) {
		rustc->stage = STAGE_EXITED;
		server->free_tokens++;
		return NOTICE_EXIT;
	}
	if (timer.rank == THREAD_WORKER && rustc->main != MAIN_LENDING)
		rustc->workers--;
	else
		rustc->main = MAIN_IDLE;
	if (timer.rank == THREAD_MAIN && rustc->stage == STAGE_LOWERING)
		queue_lowered(server, timer.id);
	Notice notice = NOTICE_NONE;
	if (rustc->stage != STAGE_LOWERING && !rustc->workers && !work_left(rustc))
		notice = end_stage(server, timer.id);
	coordinate(server, timer.id);
	return notice;
}

void
jobserver_grant(Jobserver *server)
{
	while (server->free_tokens && server->first_asking != NO_ID) {
		Id id = server->first_asking;
		Rustc *rustc = &server->compilers[id];
		server->first_asking = rustc->next_asking;
		if (rustc->stage >= STAGE_TAIL)
			continue;
		if (--rustc->requests)
			join_line(server, id);
		server->free_tokens--;
		rustc->tokens++;
		if (rustc->main == MAIN_LENDING) {
			rustc->main = MAIN_IDLE;
			rustc->workers++;
		}
		coordinate(server, id);
	}
}

void
jobserver_reset(Jobserver *server, const Setup *setup)
{
	*server = (Jobserver){.compilers = server->compilers,
	                      .timers = server->timers,
	                      .free_tokens = setup->jobs == UNLIMITED ? UINT32_MAX : setup->jobs,
	                      .first_asking = NO_ID,
	                      .frontend_threads = setup->frontend_threads,
	                      .whole_units = setup->whole_units};
}

static Nanos
serial_span(const Codegen *codegen)
{
	Nanos span = codegen->handoff * (Nanos)codegen_tasks(codegen);
	for (size_t i = 0; i < codegen->count; i++)
		span += codegen->lowering[i] + codegen->llvm[i];
	for (size_t i = 0; codegen->count && i < codegen->lto_count; i++)
		span += codegen->lto[i];
	return span;
}

Nanos
codegen_span(const Codegen *codegen, uint32_t threads)
{
	if (threads == 1 || !is_divided(codegen))
		return serial_span(codegen);
	/* A cost that equals the span leaves no tail, and does not shrink the CGUs. */
	Unit unit = {.cost = 1, .codegen = *codegen};
	unit.codegen.span = unit.cost;
	Rustc rustc = {.queue = xcalloc(codegen->count, sizeof(Nanos))};
	Jobserver server = {.compilers = &rustc};
	jobserver_reset(&server, &(Setup){.jobs = threads});
	for (jobserver_launch(&server, 0, &unit); server.timers.count; jobserver_grant(&server)) {
		server.now = server.timers.items[0].key;
		jobserver_wake(&server, heap_pop(&server.timers));
	}
	free(server.timers.items);
	free(rustc.queue);
	return server.now;
}
