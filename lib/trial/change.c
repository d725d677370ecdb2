#include "trial/change.h"

#include <stdlib.h>
#include <unistd.h>

#include "base/file.h"
#include "base/folder.h"
#include "base/path.h"
#include "base/text/human.h"
#include "record/process.h"

/* An answer is clear once its margin is at most this share of the saving, or of the build. */
enum { LEAST_RUNS = 2, MARGIN_PERCENT = 35, NEGLIGIBLE_PERCENT = 1 };

static bool
is_revision(const char *name)
{
	Words question = {0};
	WORDS_ADD(&question, "git", "rev-parse", "--verify", "--quiet", "--end-of-options",
	          format_text("%s^{tree}", name));
	return process_answer(question).len > 0;
}

/* From the files as they are, to those of the revision. Unlike git diff, this never writes the
 * index. */
static Str
diff_to(const char *revision)
{
	Words question = {0};
	WORDS_ADD(&question, "git", "diff-index", "--patch", "-R", "--binary", "--ignore-submodules",
	          "--end-of-options", revision, "--");
	Buf diff = {0};
	if (process_read(question, STDERR_FILENO, &diff) != 0)
		die("%s: git cannot compare this revision with your files", revision);
	return buf_str(&diff);
}

/* A patch may come from a pipe, and so is read only the first time. */
UserChange
read_change(const char *name, const char *folder, size_t number)
{
	UserChange change = {.name = name};
	const char *copy = format_text("%s/%zu.patch", path_absolute(folder), number);
	if (access(copy, F_OK) != 0 && access(name, F_OK) == 0 && !is_folder(name))
		file_save(copy, file_map(name));
	else if (access(copy, F_OK) != 0 && is_revision(name))
		file_save(copy, diff_to(name));
	if (file_read(copy).len)
		VEC_PUSH(change.stack.patches, copy);
	else if (access(copy, F_OK) != 0 && strchr(name, '='))
		VEC_PUSH(change.stack.configs, name);
	else if (access(copy, F_OK) != 0)
		die("%s: no such file or git revision, and no setting such as profile.dev.debug=false",
		    name);
	return change;
}

static bool
is_clear(const Measurement *measurement)
{
	Nanos margin = measurement->high - measurement->saves;
	return measurement->runs >= LEAST_RUNS &&
	       (margin <= llabs(measurement->saves) / 100 * MARGIN_PERCENT ||
	        margin <= measurement->before / 100 * NEGLIGIBLE_PERCENT);
}

/* The first build of the copy is left out of the pairs: it ran with cold caches, and all at once.
 */
static bool
alternate(Rig *rig, Variant *after, Method method, size_t most_runs, Measurement *measurement)
{
	Variant *before = rig->original;
	while (measurement->runs < most_runs && !is_clear(measurement)) {
		if ((measurement->runs && !rig_retime(rig, after, before, method)) ||
		    !rig_retime(rig, before, after, method))
			return false;
		rig_compare(rig, before, after, method, measurement);
		lab_say("Compared", "%s before and %s after, over %zu run%s",
		        duration_text(measurement->before), duration_text(measurement->after),
		        measurement->runs, measurement->runs == 1 ? "" : "s");
	}
	return true;
}

static bool
refuse(const Rig *rig, UserChange change, const char *fault)
{
	warn("%s: %s: %s", change.name, fault, lab_failure(rig->lab));
	return false;
}

bool
try_change(Rig *rig, UserChange change, size_t most_runs, TableWriter *out)
{
	lab_say("Trying", "%s", change.name);
	if (!lab_switch(rig->lab, change.stack))
		return refuse(rig, change, "it does not apply");
	Variant *after = variant_plan(rig->lab, change.stack, &rig->lab->command);
	if (!after)
		return refuse(rig, change, "cargo refuses it");
	Method method = {SAME_UPSTREAM, .is_opaque = true};
	/* A look after each pair is one more chance to be fooled, so each look is strict. */
	Measurement measurement = {.is_strict = true};
	if (!rig_build(rig, rig->original, after, method))
		return refuse(rig, change, "it does not compile");
	if (variant_is_within(after, rig->original, SAME_UPSTREAM) &&
	    variant_is_within(rig->original, after, SAME_UPSTREAM))
		measurement.before = measurement.after = rig_wall(rig, rig->original);
	else if (!alternate(rig, after, method, most_runs, &measurement))
		return refuse(rig, change, "a build failed that had passed");
	put_measurement(out, str_from(change.name), &measurement, "simulated");
	writer_flush(out);
	return true;
}
