/* Pricing the units of a build from their code, by any of cost-model(1)'s models. */
#ifndef MODEL_PRICE_H
#define MODEL_PRICE_H

#include "predict/model/model.h"

typedef enum { MODEL_DEFAULT, MODEL_SUM, MODEL_FRONTEND, MODEL_MODULES, MODEL_COUNT } ModelKind;

extern const char *const model_names[MODEL_COUNT];

/* The -j that the recorded times bear witness to; UNLIMITED if they say nothing. */
uint32_t recorded_jobs(const Build *build);

/* The parts of the default model, which can be left out to see what each adds. */
typedef enum {
	PART_FIXED,
	PART_LOADING,
	PART_CRATE_WIDE,
	PART_METADATA,
	PART_THREADS,
	PART_TAIL,
	PART_COUNT
} ModelPart;

extern const char *const part_names[PART_COUNT];

typedef struct {
	ModelKind kind;
	uint32_t jobs;
	bool omitted[PART_COUNT];
	bool as_unbuilt; /* ignore crate-wide time and metadata, which only a build can measure */
	bool held_out;   /* price each unit by a model that was not fitted to it */
} Pricing;

/* Prices the listed units, with a model fitted to the times that BUILD had. */
void price_build(Build *build, const Code *code, const Pricing *pricing);

#endif
