#include "read/profile/evidence.h"

#include <stdlib.h>

#include "read/profile/walk.h"
#include "read/rust/defpath.h"
#include "read/rust/patterns.h"
#include "read/rust/syntax.h"
#include "read/rust/type_text.h"

/* A query directly under the check of an impl. */
typedef struct {
	Id impl;
	Event event;
} Clue;

typedef struct {
	VEC(Clue) list;
	bool has_cache_hits;
} Clues;

static KnownItem *
definition_at(Evidence *evidence, Id path)
{
	while (evidence->definitions.count <= path)
		VEC_PUSH(evidence->definitions, (KnownItem){.trait = NO_ID});
	return &evidence->definitions.items[path];
}

static void
note_event(Evidence *evidence, const Walk *walk, Clues *clues)
{
	Keys *keys = evidence->keys;
	const Event *event = &walk->frame->event;
	uint32_t roles = profile_meaning(walk->profile, event->label).roles;
	clues->has_cache_hits |= event->payload == EVENT_INSTANT;
	if (!roles || event->payload == EVENT_INTEGER)
		return;
	if ((roles & DEFINING_ROLES) && key_of(keys, event).class == KEY_ITEM)
		definition_at(evidence, key_of(keys, event).path)->roles |= roles;
	if (!walk->parent)
		return;
	const Event *parent = &walk->parent->event;
	if ((roles & CHECKS_ORPHAN_RULE) &&
	    has_role(walk->profile, parent->label, CHECKS_TRAIT_IMPLS) &&
	    key_of(keys, event).class == KEY_ITEM)
		definition_at(evidence, key_of(keys, event).path)->trait = key_of(keys, parent).path;
	if ((roles & (ASSUMES_TYPE | KEY_IS_PROOF)) &&
	    has_role(walk->profile, parent->label, CHECKS_ITEM)) {
		Key checked = key_of(keys, parent);
		if (checked.class == KEY_ITEM && defpath_is_impl(key_path(keys, checked.path)))
			VEC_PUSH(clues->list, (Clue){checked.path, *event});
	}
}

/* What a query's key asks about, after the bounds that it may assume. */
static Str
question_in(Str key)
{
	const char *bounds = str_find(key, STR("param_env: "));
	if (!bounds)
		return STR("");
	Str rest = str_between(bounds, str_end(key));
	cut_part(&rest, STR(", value: "));
	return rest;
}

static void
add_type(Evidence *evidence, KnownItem *impl, Str debug_type)
{
	Buf type = {0};
	type_from_debug(&type, str_trim(debug_type));
	bool is_new = type.len > 0 && !str_equal(buf_str(&type), STR("'_"));
	for (size_t i = 0; i < impl->types.count; i++)
		is_new &= !str_equal(impl->types.items[i], buf_str(&type));
	if (is_new)
		VEC_PUSH(impl->types, str_copy(&evidence->arena, buf_str(&type)));
	free(type.ptr);
}

/* The check assumes that the header's types are well formed, and asks about each, Self first. */
static void
read_assumed_type(Evidence *evidence, KnownItem *impl, Str question)
{
	str_eat(&question, STR("ImpliedOutlivesBounds { ty: "));
	add_type(evidence, impl, first_type(question));
}

/* It also proves the header itself, but by a query only if the impl is not generic. */
static void
read_proved_header(Evidence *evidence, KnownItem *impl, Str key)
{
	Str question = question_in(key);
	if (!str_find(key, STR("caller_bounds: []")) ||
	    !str_eat(&question, STR("Binder { value: TraitPredicate(")))
		return;
	Str trait = inside_brackets(question);
	Str self_type = cut_part(&trait, STR(" as "));
	if (!str_equal(last_name(trait), defpath_last(key_path(evidence->keys, impl->trait))))
		return;
	impl->is_proved = true;
	impl->types.count = 0;
	add_type(evidence, impl, self_type);
	for (Str args = generic_arguments(trait); args.len;)
		add_type(evidence, impl, cut_part(&args, STR(",")));
}

static int
earliest_first(const void *left, const void *right)
{
	return COMPARE(((const Clue *)left)->event.start, ((const Clue *)right)->event.start);
}

/*
 * A proof is the better witness. Without cache hits an assumed type that was asked about before is
 * missing, so a trait's argument could pass for Self; such an impl stays unnamed.
 */
static void
read_headers(Evidence *evidence, const Clues *clues)
{
	Profile *profile = evidence->keys->profile;
	for (size_t i = 0; i < clues->list.count; i++) {
		const Clue *clue = &clues->list.items[i];
		KnownItem *impl = definition_at(evidence, clue->impl);
		Str key = strings_args(&profile->strings, clue->event.id);
		if (impl->is_proved)
			continue;
		if (has_role(profile, clue->event.label, KEY_IS_PROOF))
			read_proved_header(evidence, impl, key);
		else if (clues->has_cache_hits || impl->trait == NO_ID)
			read_assumed_type(evidence, impl, question_in(key));
	}
}

static KnownItem *
find_definition(Evidence *evidence, Str path)
{
	Id id = intern_find(&evidence->keys->paths, path);
	return id == NO_ID ? NULL : &evidence->definitions.items[id];
}

/*
 * A variant has a constructor or fields beneath it, where a struct's field has at most a constant.
 */
static void
link_to_parents(Evidence *evidence)
{
	for (Id id = 0; id < evidence->definitions.count; id++) {
		uint32_t roles = evidence->definitions.items[id].roles;
		Str path = key_path(evidence->keys, id);
		Str parent = defpath_parent(path);
		KnownItem *impl = defpath_is_impl(parent) ? find_definition(evidence, parent) : NULL;
		if (impl && (roles & DEFINES_BODY))
			VEC_PUSH(impl->members, id);
		KnownItem *grandparent = find_definition(evidence, defpath_parent(parent));
		if (grandparent && (roles & DEFINES_TYPE) && !str_find(path, STR("{{constant}}")))
			grandparent->has_variants = true;
	}
}

Evidence
evidence_gather(Keys *keys)
{
	Evidence evidence = {.keys = keys};
	Clues clues = {0};
	for (Walk walk = walk_start(keys->profile); walk_next(&walk);)
		note_event(&evidence, &walk, &clues);
	definition_at(&evidence, (Id)intern_count(&keys->paths) - 1);
	VEC_SORT(clues.list, earliest_first);
	read_headers(&evidence, &clues);
	link_to_parents(&evidence);
	free(clues.list.items);
	return evidence;
}

void
evidence_free(Evidence *evidence)
{
	for (size_t i = 0; i < evidence->definitions.count; i++) {
		free(evidence->definitions.items[i].types.items);
		free(evidence->definitions.items[i].members.items);
	}
	free(evidence->definitions.items);
	arena_free(&evidence->arena);
}
