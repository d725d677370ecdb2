#include "read/profile/stages.h"

#include <stdlib.h>

#include "read/profile/walk.h"

enum { LONGEST_PACE = 4096, LEAST_PACES = 1000, PACE_PERCENTILE = 2 };

typedef struct {
	Nanos start, end;
	int64_t events; /* within it; counted only while lowering */
} Span;

typedef VEC(Span) Spans;

typedef struct {
	Spans lowering, llvm, lto;
	Span profiler;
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
	if (event->payload != EVENT_INTERVAL)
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

static void
add_frame(Timeline *timeline, const Walk *walk)
{
	const Frame *frame = walk->frame;
	Phase around = walk->parent ? walk->parent->phase : PHASE_WAIT;
	timeline->phases[frame->phase] += frame->time;
	timeline->phases[around] -= frame->time;
	if (frame->event.payload != EVENT_INTERVAL || frame->phase == around)
		return;
	Span span = {frame->event.start, frame->event.end, 0};
	Id label = frame->event.label;
	if (frame->phase == PHASE_PROFILER) {
		timeline->profiler = span;
	} else if (has_role(walk->profile, label, LOWERS_CGU)) {
		walk->frame->mark = (Id)timeline->lowering.count;
		VEC_PUSH(timeline->lowering, span);
	} else if (has_role(walk->profile, label, OPTIMIZES_CGU)) {
		VEC_PUSH(timeline->llvm, span);
	} else if (has_role(walk->profile, label, RUNS_LTO)) {
		VEC_PUSH(timeline->lto, span);
	}
}

static int
by_start(const void *a, const void *b)
{
	return COMPARE(((const Span *)a)->start, ((const Span *)b)->start);
}

static Durations
durations_of(const Spans *spans)
{
	Durations durations = {0};
	for (size_t i = 0; i < spans->count; i++)
		VEC_PUSH(durations, spans->items[i].end - spans->items[i].start);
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
		Span job = timeline->llvm.items[i];
		size_t chosen = llvm.count;
		for (size_t cgu = 0; cgu < llvm.count && i >= unlowered; cgu++) {
			bool waits = timeline->lowering.items[cgu].end <= job.start;
			if (!llvm.items[cgu] &&
			    (chosen == llvm.count || (waits && lowering->items[cgu] > lowering->items[chosen])))
				chosen = cgu;
		}
		if (chosen < llvm.count)
			llvm.items[chosen] = job.end - job.start;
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
	Span step = timeline->profiler;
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

/* LLVM's threads record only a few events, so all the rest are of the frontend. */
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

Stages
read_stages(const char *profile_path)
{
	Profile *profile = profile_open(profile_path);
	Timeline timeline = {0};
	for (Walk walk = walk_start(profile); walk_next(&walk);) {
		count_event(&timeline, &walk);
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
	free(timeline.lowering.items);
	free(timeline.llvm.items);
	free(timeline.lto.items);
	profile_close(profile);
	return stages;
}
