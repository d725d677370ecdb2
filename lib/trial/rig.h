/*
 * Timing variants of a workspace frugally. Only the units that differ are compiled, and the
 * simulator places them among the others, which keep the times that they had.
 */
#ifndef TRIAL_RIG_H
#define TRIAL_RIG_H

#include "predict/schedule/simulate.h"
#include "trial/interval.h"
#include "trial/variant.h"

typedef struct {
	Lab *lab;
	Setup setup;
	Variant *original; /* priced */
	/* The rest is private. */
	Interner keys;
	VEC(Unit) samples; /* by key: the latest time of such a unit */
	Build store;
	bool was_gauged;
} Rig;

/* LAB's work folder holds the captures of a whole build. */
Rig *rig_open(Lab *lab, Setup setup);

/* How to compare a changed variant with the one before it. */
typedef struct {
	Likeness kept; /* a unit that is so alike keeps its time: SAME_SETTINGS or SAME_UPSTREAM */
	/* The change leaves each frontend as it was, so those tell how fast the machine is just now. */
	bool is_gauged;
	/* It may alter what a unit graph does not show, so each unit that cargo compiles is changed. */
	bool is_opaque;
} Method;

/* Builds AFTER for the first time. Returns false if that fails. */
bool rig_build(Rig *rig, const Variant *before, Variant *after, Method method);

/* Compiles the units of VARIANT that OTHER lacks once more, and gives them these times. */
bool rig_retime(Rig *rig, Variant *variant, const Variant *other, Method method);

/* Prices AFTER from the latest times, and adds it and BEFORE to COMPARISON as a pair. */
void rig_compare(Rig *rig, const Variant *before, Variant *after, Method method,
                 Measurement *measurement);

/* Of a variant that is priced. */
Nanos rig_wall(const Rig *rig, const Variant *variant);

/* The wall time of cargo itself for a clean build with STACK; UNKNOWN if it fails. */
Nanos rig_plain_build(Rig *rig, ChangeStack stack);

#endif
