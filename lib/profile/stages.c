#include "profile/stages.h"

#include <stdlib.h>

#include "profile/walk.h"

typedef struct {
	Nanos start, end;
} Span;

typedef VEC(Span) Spans;

typedef struct {
	Spans lowering, llvm, lto;
	Span profiler;
	Nanos phases[PHASE_COUNT];
} Timeline;

static void
add_frame(Timeline *timeline, const Walk *walk)
{
	const Frame *frame = walk->frame;
	Phase around = walk->parent ? walk->parent->phase : PHASE_WAIT;
	timeline->phases[frame->phase] += frame->time;
	timeline->phases[around] -= frame->time;
	if (frame->event.payload != EVENT_INTERVAL || frame->phase == around)
		return;
	Span span = {frame->event.start, frame->event.end};
	Id label = frame->event.label;
	if (frame->phase == PHASE_PROFILER)
		timeline->profiler = span;
	else if (has_role(walk->profile, label, LOWERS_CGU))
		VEC_PUSH(timeline->lowering, span);
	else if (has_role(walk->profile, label, OPTIMIZES_CGU))
		VEC_PUSH(timeline->llvm, span);
	else if (has_role(walk->profile, label, RUNS_LTO))
		VEC_PUSH(timeline->lto, span);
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

Stages
read_stages(const char *profile_path)
{
	Profile *profile = profile_open(profile_path);
	Timeline timeline = {0};
	for (Walk walk = walk_start(profile); walk_next(&walk);)
		add_frame(&timeline, &walk);
	VEC_SORT(timeline.lowering, by_start);
	VEC_SORT(timeline.llvm, by_start);
	VEC_SORT(timeline.lto, by_start);

	Stages stages = {
	    .started_at = profile->started_at,
	    .codegen_start = timeline.lowering.count ? timeline.lowering.items[0].start : UNKNOWN,
	    .metadata = timeline.phases[PHASE_METADATA],
	    .backend = timeline.phases[PHASE_BACKEND],
	    .link = timeline.phases[PHASE_LINK],
	    .profiler = profiler_delay(&timeline),
	    .lowering = durations_of(&timeline.lowering),
	    .lto = durations_of(&timeline.lto),
	};
	stages.codegen_end = timeline.lowering.count ? MAX(VEC_LAST(timeline.lowering).end,
	                                                   last_job_end(&timeline, INT64_MAX))
	                                             : UNKNOWN;
	stages.llvm = pair_with_lowering(&timeline, &stages.lowering);
	free(timeline.lowering.items);
	free(timeline.llvm.items);
	free(timeline.lto.items);
	profile_close(profile);
	return stages;
}
