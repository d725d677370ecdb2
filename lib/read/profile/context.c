#include "read/profile/context.h"

#include <stdlib.h>

#include "read/rust/syntax.h"
#include "read/rust/type_text.h"

/* The mono collector's visit to an instance that has an owner. */
struct Visit {
	size_t index;
	Id owner;
};

Str
event_args(Profile *profile, const Event *event)
{
	Str args = strings_args(&profile->strings, event->id);
	Str inner = args;
	return str_eat(&inner, STR("\"")) && str_eat_end(&inner, STR("\"")) ? inner : args;
}

static Str
first_arg(Profile *profile, const Event *event)
{
	Str args = event_args(profile, event);
	return str_cut(&args, ARG_SEPARATOR);
}

/* In place of an owner: the event works for whoever asked. */
#define ASKER (NO_ID - 1)

static Id
find_owner(Keys *keys, const Event *event, Id around)
{
	if (has_role(keys->profile, event->kind, IS_LLVM_PASS))
		return ASKER;
	Key key = key_of(keys, event);
	if (key.class == KEY_ITEM || key.class == KEY_MODULE)
		return key.path;
	if (key.class == KEY_CRATE_WIDE)
		return NO_ID;
	/* Evaluating a constant is its own work, whoever first asks for the value. */
	bool is_evaluation = profile_meaning(keys->profile, event->label).task == TASK_CONSTANTS;
	if (key.class != KEY_COMPOUND || (around != NO_ID && !is_evaluation))
		return ASKER;
	Id item = keys_find_item(keys, event);
	item = item == NO_ID && around == NO_ID ? keys_find_type(keys, event) : item;
	return item == NO_ID ? ASKER : item;
}

static void
find_visits(Contexts *contexts)
{
	Profile *profile = contexts->profile;
	Event event;
	for (size_t next = 0; profile_next_query(profile, &next, VISITS_INSTANCE, &event);) {
		Id owner = find_owner(contexts->keys, &event, NO_ID);
		if (owner < ASKER)
			VEC_PUSH(contexts->visits, (struct Visit){next - 1, owner});
	}
	contexts->knows_visits = true;
}

/*
 * The collector visits an instance and then, depth first, those that it uses. So one with nothing
 * of this crate in it, such as Vec<u8>::push, is collected for the last one that had an owner.
 */
static Id
requester_of(Contexts *contexts, const Frame *frame)
{
	if (!contexts->knows_visits)
		find_visits(contexts);
	while (contexts->visits.count && VEC_LAST(contexts->visits).index > frame->index)
		contexts->visits.count--;
	return contexts->visits.count ? VEC_LAST(contexts->visits).owner : NO_ID;
}

/*
 * A pass names a module, a loop, or functions. An analysis also runs on what the CGU only declares,
 * or on a callee for the sake of its caller, so it never starts a function's time.
 */
static Str
function_of_pass(Contexts *contexts, const Event *event, Context around)
{
	if (str_find(profile_label(contexts->profile, event->label), STR("Analysis")))
		return STR("");
	Str name = first_arg(contexts->profile, event);
	bool is_unmangled = around.subject == NO_ID && first_word(name).len == name.len &&
	                    !str_equal(name, context_text(contexts, around.cgu));
	return is_unmangled || str_find(name, PATH_SEPARATOR) ? name : STR("");
}

/* From "TraitPredicate(<T as path::Trait<U>>, ..)", or a last "value: <T as path::Trait>". */
static Str
trait_of_proof(Str key)
{
	const char *value = str_find_last(key, STR("value: <"));
	const char *predicate = str_find_last(key, STR("TraitPredicate(<"));
	const char *bounds_end = str_find_last(key, STR("] }, value: "));
	const char *start = value ? value : predicate;
	if (!start || (bounds_end && start < bounds_end))
		return STR("");
	Str header = inside_brackets(
	    str_between(str_find(str_between(start, str_end(key)), STR("<")), str_end(key)));
	cut_part(&header, STR(" as "));
	return type_next_path(&header);
}

static Str
own_subject(Contexts *contexts, const Event *event, Context around)
{
	Profile *profile = contexts->profile;
	if (has_role(profile, event->kind, IS_LLVM_PASS))
		return function_of_pass(contexts, event, around);
	if (has_role(profile, event->label, KEY_IS_MACRO))
		return first_arg(profile, event);
	if (has_role(profile, event->label, KEY_IS_PROOF) && around.cgu == NO_ID)
		return trait_of_proof(event_args(profile, event));
	return STR("");
}

static Id
text_or(Contexts *contexts, Str text, Id otherwise)
{
	return text.len ? intern(&contexts->texts, text) : otherwise;
}

static void
set_owners(Contexts *contexts, const Event *event, Context *context)
{
	Id owner = find_owner(contexts->keys, event, context->inner_owner);
	if (contexts->needers && owner == ASKER)
		context->needers = needers_of_event(contexts->needers, event, context->needers);
	else if (contexts->needers)
		context->needers = owner == NO_ID || key_of(contexts->keys, event).class == KEY_MODULE
		                       ? NO_OWNERS
		                       : needers_of_path(contexts->needers, owner);
	context->owner = context->inner_owner = owner == ASKER ? context->inner_owner : owner;
	/* A trait's impls load for who asks, like all of another crate. Comparing them is for all. */
	if (has_role(contexts->profile, event->label, COMPARES_IMPLS) &&
	    key_of(contexts->keys, event).class != KEY_ITEM)
		context->owner = NO_ID;
}

static Context
enter(Contexts *contexts, const Event *event, Context around)
{
	Profile *profile = contexts->profile;
	Context context = around;
	if (contexts->keys)
		set_owners(contexts, event, &context);
	if (around.cgu == NO_ID && has_role(profile, event->label, KEY_IS_CGU)) {
		context.cgu = text_or(contexts, first_arg(profile, event), NO_ID);
		contexts->lacks_cgu_names |=
		    context.cgu == NO_ID && has_role(profile, event->label, LOWERS_CGU);
	}
	if (!contexts->wants_subjects)
		return context;
	if (has_role(profile, event->label, NAMES_BODY))
		context.stage = MIR_PASSES_STAGE;
	else if (around.stage == NO_ID && event->payload == EVENT_INTERVAL &&
	         !has_role(profile, event->kind, IS_QUERY))
		context.stage = event->label;
	Task task = profile_meaning(profile, event->label).task;
	if (task != TASK_INHERITED && task != around.task && around.cgu == NO_ID) {
		context.task = task;
		context.subject = NO_ID;
	}
	context.subject = text_or(contexts, own_subject(contexts, event, around), context.subject);
	return context;
}

static Id
id_of(Contexts *contexts, Context context)
{
	size_t slot = context.owner == NO_ID ? 0 : (size_t)context.owner + 1;
	while (contexts->last_by_owner.count <= slot)
		VEC_PUSH(contexts->last_by_owner, NO_ID);
	Id *last = &contexts->last_by_owner.items[slot];
	if (*last == NO_ID || memcmp(&contexts->list.items[*last], &context, sizeof context) != 0)
		*last = intern(&contexts->ids, KEY_OF(context));
	if (*last == contexts->list.count)
		VEC_PUSH(contexts->list, context);
	return *last;
}

void
contexts_mark(Contexts *contexts, const Walk *walk)
{
	const Context nothing = {NO_ID, NO_ID, NO_ID, NO_ID, TASK_INHERITED, NO_ID, NO_OWNERS};
	Frame *frame = walk->frame;
	Context around = walk->parent ? context_of(contexts, walk->parent->mark) : nothing;
	Context context =
	    frame->inner_phase == PHASE_PROFILER ? nothing : enter(contexts, &frame->event, around);
	if (context.owner == NO_ID && contexts->keys && walk->parent &&
	    has_role(walk->profile, walk->parent->event.label, WALKS_INSTANCES) &&
	    key_of(contexts->keys, &frame->event).class != KEY_CRATE_WIDE)
		context.owner = context.inner_owner = requester_of(contexts, frame);
	bool is_same = walk->parent && memcmp(&context, &around, sizeof context) == 0;
	frame->mark = is_same ? walk->parent->mark : id_of(contexts, context);
}

void
contexts_free(Contexts *contexts)
{
	free(contexts->visits.items);
	intern_free(&contexts->texts);
	intern_free(&contexts->ids);
	free(contexts->list.items);
	free(contexts->last_by_owner.items);
	if (contexts->needers)
		needers_close(contexts->needers);
	if (contexts->keys)
		keys_close(contexts->keys);
}
