/*
 * The fitted cost model of cratetime-model(7): what a crate costs beyond its symbols. It learns
 * from a recorded build, and prices crates, or parts of one, that were never built.
 */
#ifndef MODEL_MODEL_H
#define MODEL_MODEL_H

#include "predict/model/code.h"

/* What a unit does after its codegen: write an archive or link, save caches, exit. */
typedef struct {
	double fixed, per_upstream, per_frontend, per_backend;
} Tail;

/* Times are in nanoseconds. */
typedef struct {
	double fixed;         /* frontend time of an empty crate */
	double loading;       /* for each unit upstream of it */
	double wide_frontend; /* crate-wide frontend, for each nanosecond that symbols own of it */
	double wide_backend, generics; /* crate-wide backend, likewise, and for their frontend */
	double metadata_scale, metadata_power;        /* of the frontend time in milliseconds */
	double lowering_share, llvm_share, lto_share; /* of the backend time */
	double handoff;
	double smallest_cgu; /* less work than this joins another CGU */
	size_t most_cgus;
	Tail tails[2]; /* by needs_upstream */
} Model;

/*
 * UPSTREAM is from build_count_upstream. CODE is by unit, or null. Units without a cost are not
 * learnt from, nor those marked in LEFT_OUT, which may be null. What the rest leave open keeps the
 * value of a typical debug build.
 */
Model model_fit(const Build *build, const uint32_t *upstream, const Code *code,
                const bool *left_out);

/*
 * Gives PART, which holds some of WHOLE's symbols, its share of WHOLE's crate-wide time and a fixed
 * cost of its own. The counts are of the units upstream of each.
 */
void model_share(const Model *model, const Code *whole, size_t whole_upstream, Code *part,
                 size_t part_upstream);

/*
 * Sets UNIT's times and CGUs, which go in ARENA, from its kind and CODE. Crate-wide time and
 * metadata are estimated where CODE lacks them. The cost is that on one thread: the simulator
 * shortens it as far as the unit gets more.
 */
void model_price(const Model *model, const Code *code, size_t upstream, Unit *unit, Arena *arena);

#endif
