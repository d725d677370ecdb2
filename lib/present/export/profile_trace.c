#include "present/export/profile_trace.h"

#include <stdlib.h>

#include "base/text/plain.h"
#include "base/text/private.h"
#include "read/profile/context.h"

typedef struct {
	Event event;
	Phase phase;
} Kept;

typedef struct {
	VEC(Kept) events; /* last first, so each comes before all that it encloses */
	Nanos shortest;
} Longest;

static void
drop_shortest(Longest *longest, size_t most)
{
	while (longest->events.count > most) {
		longest->shortest += longest->shortest / 8 + 1;
		size_t count = 0;
		for (size_t i = 0; i < longest->events.count; i++) {
			const Event *event = &longest->events.items[i].event;
			if (event->end - event->start >= longest->shortest)
				longest->events.items[count++] = longest->events.items[i];
		}
		longest->events.count = count;
	}
}

static Longest
find_longest(Profile *profile, size_t most)
{
	Longest longest = {.shortest = 1};
	for (Walk walk = walk_start(profile); walk_next(&walk);) {
		const Event *event = &walk.frame->event;
		if (event->end - event->start < longest.shortest)
			continue;
		VEC_PUSH(longest.events, (Kept){*event, walk.frame->phase});
		if (longest.events.count > 2 * most)
			drop_shortest(&longest, most + most / 2);
	}
	drop_shortest(&longest, most);
	return longest;
}

static void
name_process(Trace *trace, uint32_t process, const Profile *profile, Nanos shortest)
{
	const char *option = strstr(profile->command, "--crate-name");
	Str rest = option ? str_skip(str_from(option), strlen("--crate-name")) : STR("");
	if (!str_eat(&rest, STR(" ")))
		str_eat(&rest, STR("="));
	Str crate = str_cut(&rest, ' ');
	Buf name = {0};
	buf_printf(&name, "rustc%s%.*s", crate.len ? " " : "", STR_ARG(crate));
	if (shortest > 1)
		buf_printf(&name, " (events of %.3g us or more)", (double)shortest / 1000);
	trace_name_process(trace, process, buf_str(&name));
	free(name.ptr);
}

/* Writes a process that starts OFFSET after the trace. */
static void
trace_profile(Trace *trace, Profile *profile, uint32_t process, Nanos offset, size_t most)
{
	Longest longest = find_longest(profile, most);
	name_process(trace, process, profile, longest.shortest);
	Buf detail = {0};
	for (size_t i = 0; i < longest.events.count; i++, detail.len = 0) {
		const Event *event = &longest.events.items[i].event;
		Str args = event_args(profile, event);
		/* A path that is cut short would end in a folder's name, so twice as much is read. */
		args.len = MIN(args.len, 2 * (size_t)MAX_TRACE_TEXT);
		add_without_paths(&detail, args, &(PathRules){.hides_others = true});
		blank_controls(detail.ptr, detail.len);
		trace_span(trace, &(Span){{process, event->thread},
		                          offset + event->start,
		                          event->end - event->start,
		                          profile_label(profile, event->label),
		                          str_from(PHASE_NAMES[longest.events.items[i].phase]),
		                          buf_str(&detail)});
	}
	free(detail.ptr);
	free(longest.events.items);
}

void
trace_profiles(Trace *trace, Paths inputs, size_t most)
{
	Profile **profiles = xcalloc(inputs.count, sizeof(Profile *));
	Nanos first = INT64_MAX;
	for (size_t i = 0; i < inputs.count; i++) {
		profiles[i] = profile_open(inputs.items[i]);
		if (profiles[i]->started_at != UNKNOWN)
			first = MIN(first, profiles[i]->started_at);
	}
	for (uint32_t i = 0; i < inputs.count; i++) {
		Nanos start = profiles[i]->started_at;
		Nanos offset = start == UNKNOWN ? 0 : MIN(start - first, INT64_MAX / 2);
		trace_profile(trace, profiles[i], i + 1, offset, MAX(most / inputs.count, 1));
		profile_close(profiles[i]);
	}
	free(profiles);
}
