/* What only a nightly toolchain offers to a debug build. */
#include "analyse/remedy/finder.h"
#include "base/text/human.h"

/* Rough shares, which only choose what is worth a trial. */
enum { THREADS_PERCENT = 25, CRANELIFT_PERCENT = 30, MOSTLY_UNUSED_PERCENT = 40 };

/* With fewer, the frontend's threads would only take turns with other units. */
enum { LEAST_JOBS_FOR_THREADS = 4, MOST_THREADS = 8 };

#define ONLY_NIGHTLY "Only a nightly toolchain can then build the workspace"

static void
add_config(Remedy *remedy, const char *key, const char *value)
{
	VEC_PUSH(remedy->recipe.edits,
	         (Edit){EDIT_CONFIG, .key = str_from(key), .value = str_from(value)});
}

static void
propose(Finder *finder, Remedy *remedy, Nanos work)
{
	remedy->recipe.needs_review = true;
	buf_printf(&remedy->evidence, "It may take about %s off the work. %s", duration_text(work),
	           remedy->recipe.caveat);
	if (could_matter(finder, work))
		put_remedy(finder, remedy);
}

static void
find_frontend_threads(Finder *finder)
{
	const Recording *recording = finder->recording;
	Remedy remedy = {
	    "profile", NO_ID,
	    .recipe = {"frontend-threads", .caveat = ONLY_NIGHTLY ", and rustc may hang."}};
	const char *flag = format_text("-Zthreads=%u", MIN(recording->setup.jobs, MOST_THREADS));
	VEC_PUSH(remedy.recipe.edits, (Edit){EDIT_FLAG, .key = STR(""), .value = str_from(flag + 1)});
	Nanos work = 0;
	for (Id id = 0; id < recording->build.units.count; id++) {
		Nanos time = unit_frontend(&recording->build.units.items[id]) / 100 * THREADS_PERCENT;
		if (!recording->facts[id].is_member || recording->build.units.items[id].kind == UNIT_RUN)
			continue;
		VEC_PUSH(remedy.trims, (Trim){id, .frontend = time});
		work += time;
	}
	buf_printf(&remedy.advice, "Check each crate on several threads, with %s", flag);
	propose(finder, &remedy, work);
}

static void
find_lazy_codegen(Finder *finder)
{
	Remedy remedy = {"profile", NO_ID, .recipe = {"mostly-unused", .caveat = ONLY_NIGHTLY "."}};
	add_config(&remedy, "unstable.profile-hint-mostly-unused", "true");
	add_config(&remedy, "profile.dev.package.\"*\".hint-mostly-unused", "true");
	Nanos work = 0;
	for (Id id = 0; id < finder->recording->build.units.count; id++)
		if (!finder->recording->facts[id].is_member &&
		    finder->recording->build.units.items[id].kind == UNIT_LIB)
			work += trim_backend(finder, &remedy, id, MOSTLY_UNUSED_PERCENT);
	buf_printf(&remedy.advice,
	           "Generate only the dependencies' code that is used, with hint-mostly-unused");
	propose(finder, &remedy, work);
}

static void
find_cranelift(Finder *finder)
{
	Remedy remedy = {
	    "profile", NO_ID,
	    .recipe = {"cranelift", .caveat = ONLY_NIGHTLY
	                            ", with rustup's component "
	                            "rustc-codegen-cranelift-preview. A panic may abort the program."}};
	add_config(&remedy, "unstable.codegen-backend", "true");
	add_config(&remedy, "profile.dev.codegen-backend", "cranelift");
	Nanos work = 0;
	for (Id id = 0; id < finder->recording->build.units.count; id++)
		work += trim_backend(finder, &remedy, id, CRANELIFT_PERCENT);
	buf_printf(&remedy.advice, "Generate code with Cranelift, not LLVM");
	propose(finder, &remedy, work);
}

void
find_nightly_settings(Finder *finder)
{
	const Recording *recording = finder->recording;
	if (!recording->summary || !str_find(text_in(recording->summary, "rustc"), STR("nightly")))
		return;
	find_lazy_codegen(finder);
	find_cranelift(finder);
	if (recording->setup.jobs >= LEAST_JOBS_FOR_THREADS)
		find_frontend_threads(finder);
}
