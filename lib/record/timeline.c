/*
 * A unit starts when another finishes or announces its rmeta. So it moves as far forward as the
 * last of those before it did, but never ahead of any of them. That keeps the order that was
 * observed. If cargo was paused, a start that follows nothing closely was held up by that.
 */
#include "record/timeline.h"

#include <stdlib.h>

#include "record/process.h"

typedef enum { MILESTONE_START, MILESTONE_RMETA, MILESTONE_FINISH } MilestoneKind;

typedef struct {
	Nanos moment;
	MilestoneKind kind;
	Id unit;
} Milestone;

static int
in_order(const void *left, const void *right)
{
	const Milestone *a = left;
	const Milestone *b = right;
	return a->moment != b->moment ? COMPARE(a->moment, b->moment) : COMPARE(a->kind, b->kind);
}

Nanos
timeline_close_gaps(CargoBuild *build, const Moments *moments)
{
	VEC(Milestone) milestones = {0};
	for (Id id = 0; id < build->units.count; id++) {
		VEC_PUSH(milestones, (Milestone){moments[id].start, MILESTONE_START, id});
		VEC_PUSH(milestones, (Milestone){moments[id].finish, MILESTONE_FINISH, id});
		if (moments[id].rmeta != UNKNOWN)
			VEC_PUSH(milestones, (Milestone){moments[id].rmeta, MILESTONE_RMETA, id});
	}
	VEC_SORT(milestones, in_order);
	Nanos origin = milestones.count ? milestones.items[0].moment : 0;
	Nanos shift = origin;
	build->wall = 0;
	for (const Milestone *at = milestones.items; at < milestones.items + milestones.count; at++) {
		CargoUnit *unit = &build->units.items[at->unit];
		if (at->kind == MILESTONE_START) {
			Nanos idle = at > milestones.items ? at->moment - at[-1].moment : 0;
			shift += build->paused && idle > SHORTEST_PAUSE ? idle : 0;
			unit->start = MAX(at->moment - shift, build->wall);
			continue;
		}
		Nanos moved = unit->start + (at->kind == MILESTONE_RMETA ? unit->frontend : unit->cost);
		shift = at->moment - moved;
		build->wall = MAX(build->wall, moved);
	}
	free(milestones.items);
	return origin;
}
