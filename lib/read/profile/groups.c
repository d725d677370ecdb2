#include "read/profile/groups.h"

#include <stdlib.h>

#include "base/file.h"
#include "base/rank.h"
#include "read/profile/context.h"
#include "read/profile/tally_stream.h"

const char *const GROUPING_NAMES[GROUPING_COUNT] = {
    "thread", "kind",    "label", "arg",   "phase",    "owner",
    "cgu",    "subject", "task",  "stage", "function", "shared",
};

/* A group within one profile, by that profile's ids. Columns not asked for are 0. */
typedef struct {
	Id by[GROUPING_COUNT];
} GroupKey;

/* Neighbouring events of one label mostly fall in one group, which saves hashing the key. */
typedef struct {
	Id thread, kind, phase, context;
	Id group;
} LastGroup;

typedef struct {
	Id masks[GROUPING_COUNT]; /* all ones for a column that is asked for */
	bool needs_context;
	Contexts contexts;
	Interner keys;
	VEC(GroupTotal) totals;
	VEC(LastGroup) last_by_label;
} GroupTally;

static Id
find_group(GroupTally *tally, const Frame *frame)
{
	const Event *event = &frame->event;
	Context context =
	    tally->needs_context ? context_of(&tally->contexts, frame->mark) : (Context){0};
	Id arg = tally->masks[BY_ARG]
	             ? intern(&tally->contexts.texts, event_args(tally->contexts.profile, event))
	             : 0;
	Id needers = context.owner == context.inner_owner ? context.needers : NO_OWNERS;
	GroupKey key = {{event->thread, event->kind, event->label, arg, frame->phase,
	                 needers == NO_OWNERS ? context.owner : NO_ID, context.cgu, context.subject,
	                 context.task, context.stage, context.cgu == NO_ID ? NO_ID : context.subject,
	                 needers}};
	for (size_t i = 0; i < GROUPING_COUNT; i++)
		key.by[i] &= tally->masks[i];
	Id group = intern(&tally->keys, KEY_OF(key));
	if (group == tally->totals.count)
		VEC_PUSH(tally->totals, (GroupTotal){0});
	return group;
}

static Id
group_of(GroupTally *tally, const Frame *frame)
{
	Id label = frame->event.label & tally->masks[BY_LABEL];
	while (tally->last_by_label.count <= label)
		VEC_PUSH(tally->last_by_label, (LastGroup){.group = NO_ID});
	LastGroup *last = &tally->last_by_label.items[label];
	Id thread = frame->event.thread & tally->masks[BY_THREAD];
	Id kind = frame->event.kind & tally->masks[BY_KIND];
	Id phase = frame->phase & tally->masks[BY_PHASE];
	if (last->group == NO_ID || tally->masks[BY_ARG] || last->thread != thread ||
	    last->kind != kind || last->phase != phase || last->context != frame->mark)
		*last = (LastGroup){thread, kind, phase, frame->mark, find_group(tally, frame)};
	return last->group;
}

static void
tally_events(GroupTally *tally, Profile *profile)
{
	for (Walk walk = walk_start(profile); walk_next(&walk);) {
		Frame *frame = walk.frame;
		if (tally->needs_context)
			contexts_mark(&tally->contexts, &walk);
		frame->group = group_of(tally, frame);
		tally->totals.items[frame->group].count++;
		tally->totals.items[frame->group].self_time += frame->time;
		if (walk.parent)
			tally->totals.items[walk.parent->group].self_time -= frame->time;
	}
	if (tally->masks[BY_CGU] && tally->contexts.lacks_cgu_names)
		die_at(profile->container.place,
		       "-g cgu needs the arguments of events, which this profile lacks; "
		       "profile again with -Zself-profile-events=default,args");
}

static void
put_function(TableWriter *row, const Contexts *contexts, Id id)
{
	Buf name = {0};
	add_function_name(&name, context_text(contexts, id), contexts->keys->id);
	put_text(row, buf_str(&name));
	free(name.ptr);
}

static void
put_column(TableWriter *row, const Contexts *contexts, Grouping column, Id id)
{
	if (column == BY_THREAD || column == BY_SHARED)
		put_count(row, id);
	else if (column == BY_KIND || column == BY_LABEL || column == BY_STAGE)
		put_text(row, id == NO_ID ? STR("") : profile_label(contexts->profile, id));
	else if (column == BY_FUNCTION)
		put_function(row, contexts, id);
	else if (column == BY_PHASE)
		put_field(row, str_from(PHASE_NAMES[id]));
	else if (column == BY_TASK)
		put_field(row, str_from(TASK_TEXTS[id]));
	else if (column == BY_OWNER)
		put_text(row, key_path(contexts->keys, id));
	else
		put_text(row, context_text(contexts, id));
}

static void
add_to_row(Groups *groups, const TableWriter *row, GroupTotal total)
{
	Id id = intern(&groups->rows, buf_str(&row->pending));
	if (id == groups->totals.count)
		VEC_PUSH(groups->totals, (GroupTotal){0});
	groups->totals.items[id].count += total.count;
	groups->totals.items[id].self_time += total.self_time;
}

/* The items that need a group's work get equal parts of it. The first gets the count. */
static void
merge_group(Groups *groups, const Contexts *contexts, GroupKey key, GroupTotal left,
            TableWriter *row)
{
	Ids needers =
	    contexts->needers ? owners_in(&contexts->needers->sets, key.by[BY_SHARED]) : (Ids){0};
	key.by[BY_SHARED] = needers.count > 1;
	for (size_t rest = MAX(needers.count, 1); rest; rest--) {
		GroupTotal part = {left.count, left.self_time / (Nanos)rest};
		left = (GroupTotal){0, left.self_time - part.self_time};
		key.by[BY_OWNER] = needers.count ? needers.items[rest - 1] : key.by[BY_OWNER];
		row->pending.len = 0;
		for (size_t i = 0; i < groups->columns.count; i++)
			put_column(row, contexts, groups->columns.items[i], key.by[groups->columns.items[i]]);
		add_to_row(groups, row, part);
	}
}

/* Ids mean nothing outside their profile, so groups meet those of other files as text. */
static void
merge_tally(Groups *groups, const GroupTally *tally)
{
	TableWriter row = {0};
	for (Id group = 0; group < tally->totals.count; group++) {
		GroupKey key;
		memcpy(&key, intern_key(&tally->keys, group).ptr, sizeof key);
		merge_group(groups, &tally->contexts, key, tally->totals.items[group], &row);
	}
	free(row.pending.ptr);
}

void
groups_add(Groups *groups, Profile *profile)
{
	GroupTally tally = {.contexts = {.profile = profile}};
	for (size_t i = 0; i < groups->columns.count; i++)
		tally.masks[groups->columns.items[i]] = NO_ID;
	tally.contexts.wants_subjects = tally.masks[BY_SUBJECT] || tally.masks[BY_TASK] ||
	                                tally.masks[BY_STAGE] || tally.masks[BY_FUNCTION];
	tally.needs_context = tally.masks[BY_OWNER] || tally.masks[BY_CGU] || tally.masks[BY_SHARED] ||
	                      tally.contexts.wants_subjects;
	if (tally.masks[BY_OWNER] || tally.masks[BY_FUNCTION] || tally.masks[BY_SHARED]) {
		tally.contexts.keys = keys_open(profile);
		if (tally.masks[BY_OWNER] && !groups->needs_no_query_keys)
			keys_require(tally.contexts.keys, "-g owner", false);
		tally.contexts.keys->skips_foreign_paths = true;
		keys_read_all(tally.contexts.keys);
		if (tally.masks[BY_SHARED] && tally.contexts.keys->has_query_keys)
			tally.contexts.needers = needers_open(tally.contexts.keys);
	}
	tally_events(&tally, profile);
	merge_tally(groups, &tally);
	contexts_free(&tally.contexts);
	intern_free(&tally.keys);
	free(tally.totals.items);
	free(tally.last_by_label.items);
}

static void
add_stream(Groups *groups, const char *path)
{
	LabelTotals totals = tally_stream(path);
	TableWriter row = {0};
	for (const LabelTotal *one = totals.items; one < totals.items + totals.count; one++) {
		row.pending.len = 0;
		for (size_t i = 0; i < groups->columns.count; i++)
			if (groups->columns.items[i] == BY_THREAD)
				put_count(&row, one->thread);
			else
				put_text(&row, groups->columns.items[i] == BY_KIND ? one->kind : one->label);
		add_to_row(groups, &row, (GroupTotal){one->count, one->self_time});
	}
	free(row.pending.ptr);
	free(totals.items);
}

void
groups_add_file(Groups *groups, const char *path)
{
	bool can_stream = file_is_stream(path);
	for (size_t i = 0; i < groups->columns.count; i++)
		can_stream &= groups->columns.items[i] <= BY_LABEL;
	if (can_stream) {
		add_stream(groups, path);
		return;
	}
	Profile *profile = profile_open(path);
	groups_add(groups, profile);
	profile_close(profile);
}

void
put_groups(const Groups *groups, Str unit, TableWriter *out)
{
	if (unit.len)
		put_field(out, STR("unit"));
	for (size_t i = 0; i < groups->columns.count; i++)
		put_field(out, str_from(GROUPING_NAMES[groups->columns.items[i]]));
	put_header(out, "count,self_ms");

	size_t count = groups->totals.count;
	Ranked *ranked = xcalloc(count, sizeof *ranked);
	for (Id id = 0; id < count; id++)
		ranked[id] =
		    (Ranked){groups->totals.items[id].self_time, intern_key(&groups->rows, id), id};
	rank(ranked, count);
	for (size_t i = 0; i < count; i++) {
		if (unit.len)
			put_text(out, unit);
		buf_add(&out->pending, ranked[i].name);
		put_count(out, groups->totals.items[ranked[i].id].count);
		put_time(out, ranked[i].value);
		end_row(out);
	}
	free(ranked);
}
