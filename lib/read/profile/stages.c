#include "read/profile/stages.h"

#include <stdlib.h>

#include "read/profile/walk.h"

enum { LONGEST_PACE = 4096, LEAST_PACES = 1000, PACE_PERCENTILE = 2 };

/*
 * Recording an event of LLVM's takes place just before the pass, and so in its manager's self time,
 * which holds little else. Two in five are of analyses, whose recording falls within other passes.
 * Eleven crates, compiled with and without those events, gave this ratio of the whole to that time.
 */
enum { LLVM_OVERHEAD_PERCENT = 150 };

typedef struct {
	Nanos start, end;
	int64_t events; /* within it; counted only while lowering */
	Nanos managing; /* the self time of LLVM's pass managers within it */
} StageSpan;

typedef VEC(StageSpan) Spans;

typedef struct {
	Spans lowering, llvm, lto;
	StageSpan profiler;
	Nanos phases[PHASE_COUNT];
	int64_t events[PHASE_COUNT];    /* by the phase of the event around them */
	Event later;                    /* the one after that being added */
	size_t paces[LONGEST_PACE + 1]; /* by nanoseconds from one event's start to its sibling's */
} Timeline;

/* A frame's mark is the CGU that is being lowered. */
static void
count_event(Timeline *timeline, const Walk *walk)
{
	const Event *event = &walk->frame->event;
	if (event->payload != EVENT_INTERVAL || has_role(walk->profile, event->kind, IS_LLVM_PASS))
		return;
	if (event->thread == timeline->later.thread && event->end <= timeline->later.start)
		timeline->paces[MIN(timeline->later.start - event->start, LONGEST_PACE)]++;
	timeline->later = *event;
	timeline->events[walk->parent ? walk->parent->phase : PHASE_FRONTEND]++;
	walk->frame->mark = walk->parent ? walk->parent->mark : NO_ID;
	if (walk->frame->mark < timeline->lowering.count)
		timeline->lowering.items[walk->frame->mark].events++;
}

/*
 * What it costs to record one event on this machine. Many activities do next to nothing, so that is
 * about the quickest pace at which they follow one another. 0 if too few show it.
 */
static Nanos
event_cost(const Timeline *timeline)
{
	size_t all = 0;
	for (size_t pace = 0; pace <= LONGEST_PACE; pace++)
		all += timeline->paces[pace];
	for (size_t pace = 0, quicker = 0; all >= LEAST_PACES && pace < LONGEST_PACE; pace++)
		if ((quicker += timeline->paces[pace]) * 100 >= all * PACE_PERCENTILE)
			return (Nanos)pace;
	return 0;
}

/* A frame's group is the job that it is part of: twice its place in its list, plus 1 for LTO. */
static void
count_managing(Timeline *timeline, const Walk *walk)
{
	Id job = walk->frame->group = walk->parent ? walk->parent->group : NO_ID;
	const Spans *jobs = job % 2 ? &timeline->lto : &timeline->llvm;
	if (!walk->parent || job / 2 >= jobs->count)
		return;
	StageSpan *span = &jobs->items[job / 2];
	if (has_role(walk->profile, walk->frame->event.label, MANAGES_PASSES))
		span->managing += walk->frame->time;
	if (has_role(walk->profile, walk->parent->event.label, MANAGES_PASSES))
		span->managing -= walk->frame->time;
}

static Nanos
overhead_in(StageSpan job)
{
	return MIN(job.managing / 100 * LLVM_OVERHEAD_PERCENT, job.end - job.start);
}

static Nanos
duration_of(StageSpan span)
{
	return span.end - span.start - overhead_in(span);
}

static void
add_frame(Timeline *timeline, const Walk *walk)
{
	const Frame *frame = walk->frame;
	Phase around = walk->parent ? walk->parent->phase : PHASE_WAIT;
	timeline->phases[frame->phase] += frame->time;
	timeline->phases[around] -= frame->time;
	if (frame->event.payload != EVENT_INTERVAL || frame->phase == around)
		return;
	StageSpan span = {.start = frame->event.start, .end = frame->event.end};
	Id label = frame->event.label;
	if (frame->phase == PHASE_PROFILER) {
		timeline->profiler = span;
	} else if (has_role(walk->profile, label, LOWERS_CGU)) {
		walk->frame->mark = (Id)timeline->lowering.count;
		VEC_PUSH(timeline->lowering, span);
	} else if (has_role(walk->profile, label, OPTIMIZES_CGU)) {
		walk->frame->group = 2 * (Id)timeline->llvm.count;
		VEC_PUSH(timeline->llvm, span);
	} else if (has_role(walk->profile, label, RUNS_LTO)) {
		walk->frame->group = 2 * (Id)timeline->lto.count + 1;
		VEC_PUSH(timeline->lto, span);
	}
}

static int
by_start(const void *a, const void *b)
{
	return COMPARE(((const StageSpan *)a)->start, ((const StageSpan *)b)->start);
}

static Durations
durations_of(const Spans *spans)
{
	Durations durations = {0};
	for (size_t i = 0; i < spans->count; i++)
		VEC_PUSH(durations, duration_of(spans->items[i]));
	return durations;
}

/*
 * Without arguments the events do not name their CGUs. rustc hands a worker the dearest CGU that
 * waits, by its time to lower, so replaying that pairs them. The allocator's module, which is
 * not lowered, comes first and is left out.
 */
static Durations
pair_with_lowering(const Timeline *timeline, const Durations *lowering)
{
	Durations llvm = {0};
	while (llvm.count < lowering->count)
		VEC_PUSH(llvm, 0);
	size_t unlowered = timeline->llvm.count - MIN(timeline->llvm.count, llvm.count);
	for (size_t i = 0; i < timeline->llvm.count && llvm.count; i++) {
		StageSpan job = timeline->llvm.items[i];
		size_t chosen = llvm.count;
		for (size_t cgu = 0; cgu < llvm.count && i >= unlowered; cgu++) {
			bool waits = timeline->lowering.items[cgu].end <= job.start;
			if (!llvm.items[cgu] &&
			    (chosen == llvm.count || (waits && lowering->items[cgu] > lowering->items[chosen])))
				chosen = cgu;
		}
		if (chosen < llvm.count)
			llvm.items[chosen] = duration_of(job);
	}
	return llvm;
}

static Nanos
last_end(const Spans *spans, Nanos limit)
{
	Nanos end = 0;
	for (size_t i = 0; i < spans->count && spans->items[i].start < limit; i++)
		end = MAX(end, spans->items[i].end);
	return end;
}

/* When the last of the LLVM jobs that started before LIMIT ended, or 0. */
static Nanos
last_job_end(const Timeline *timeline, Nanos limit)
{
	return MAX(last_end(&timeline->llvm, limit), last_end(&timeline->lto, limit));
}

/* The profiler's step runs beside LLVM's workers, and delays nothing while one of them is busy. */
static Nanos
profiler_delay(const Timeline *timeline)
{
	StageSpan step = timeline->profiler;
	return MAX(step.end - MAX(step.start, last_job_end(timeline, step.end)), 0);
}

/* Takes from *TIME what so many EVENTS cost, and returns that. */
static Nanos
discount(Nanos *time, int64_t events, Nanos cost)
{
	Nanos taken = MIN(events * cost, *time);
	*time -= taken;
	return taken;
}

/* Apart from their passes, LLVM's threads record only a few events. The rest are of the frontend.
 */
static void
discount_events(Stages *stages, const Timeline *timeline)
{
	Nanos cost = event_cost(timeline);
	int64_t others = 0;
	for (Phase phase = 0; phase < PHASE_COUNT; phase++)
		others += timeline->events[phase];
	for (size_t i = 0; i < stages->lowering.count; i++) {
		int64_t events = timeline->lowering.items[i].events;
		stages->overhead.lowering += discount(&stages->lowering.items[i], events, cost);
		others -= events;
	}
	stages->overhead.frontend = others * cost;
	discount(&stages->metadata, timeline->events[PHASE_METADATA], cost);
	discount(&stages->backend, timeline->events[PHASE_BACKEND], cost);
}

/* The threads' work shrinks, and the time that it took by the clock shrinks alike. */
static void
discount_llvm(Stages *stages, const Timeline *timeline)
{
	Nanos overhead = 0;
	for (size_t i = 0; i < timeline->llvm.count; i++)
		overhead += overhead_in(timeline->llvm.items[i]);
	for (size_t i = 0; i < timeline->lto.count; i++)
		overhead += overhead_in(timeline->lto.items[i]);
	if (!overhead || stages->codegen_start == UNKNOWN)
		return;
	double share = (double)overhead / (double)MAX(stages->backend, overhead);
	stages->overhead.llvm_delay =
	    (Nanos)(share * (double)(stages->codegen_end - stages->codegen_start));
	stages->overhead.llvm = discount(&stages->backend, 1, overhead);
}

Stages
read_stages(Profile *profile)
{
	Timeline timeline = {0};
	for (Walk walk = walk_start(profile); walk_next(&walk);) {
		count_event(&timeline, &walk);
		count_managing(&timeline, &walk);
		add_frame(&timeline, &walk);
	}
	VEC_SORT(timeline.lowering, by_start);
	VEC_SORT(timeline.llvm, by_start);
	VEC_SORT(timeline.lto, by_start);

	Stages stages = {
	    .started_at = profile->started_at,
	    .codegen_start = timeline.lowering.count ? timeline.lowering.items[0].start : UNKNOWN,
	    .metadata = timeline.phases[PHASE_METADATA],
	    .backend = timeline.phases[PHASE_BACKEND],
	    .link = timeline.phases[PHASE_LINK],
	    .overhead.closing = profiler_delay(&timeline),
	    .lowering = durations_of(&timeline.lowering),
	    .lto = durations_of(&timeline.lto),
	};
	stages.codegen_end = timeline.lowering.count ? MAX(VEC_LAST(timeline.lowering).end,
	                                                   last_job_end(&timeline, INT64_MAX))
	                                             : UNKNOWN;
	stages.llvm = pair_with_lowering(&timeline, &stages.lowering);
	discount_events(&stages, &timeline);
	discount_llvm(&stages, &timeline);
	free(timeline.lowering.items);
	free(timeline.llvm.items);
	free(timeline.lto.items);
	return stages;
}
