/*
 * An item needs what its own signature and body queries ask about. Which query they use to ask does
 * not matter, so few labels are involved. An impl as a whole is the exception: method lookup and
 * trait selection try every candidate, so it counts only once confirmed, in code whose types are
 * all known.
 *
 * A proof runs once and is a cache hit for every later item, so proofs are nodes between items and
 * impls, and are resolved after the walk.
 */
#include "read/profile/references.h"

#include <stdlib.h>

#include "read/profile/keys.h"
#include "read/profile/walk.h"
#include "read/rust/defpath.h"

enum { ASKING_ROLES = READS_SIGNATURE | INFERS_TYPES | CHECKS_TYPED_CODE };

/* A node is a path, or with this bit the virtual id of a proof. */
static const Id PROOF = (Id)1 << 31;

typedef struct {
	Id from, to;
} Link;

typedef VEC(Link) Links;

typedef struct {
	enum { SHAPE_UNKNOWN, SHAPE_ITEM, SHAPE_IMPL, SHAPE_MEMBER } shape;
	bool is_trait_impl;
	Id last_asker; /* spares most repeats of a link */
} Referent;

typedef struct {
	Keys *keys;
	VEC(Referent) targets; /* by path */
	Links named;           /* from an item to a path */
	Links proved;          /* from an item or a proof to a proof, an impl or a member of one */
	uint32_t roles_seen;
	bool has_cache_hits;
} LinkFinder;

static Referent *
target_at(LinkFinder *finder, Id path)
{
	while (finder->targets.count <= path)
		VEC_PUSH(finder->targets, (Referent){.last_asker = NO_ID});
	Referent *target = &finder->targets.items[path];
	if (target->shape == SHAPE_UNKNOWN) {
		Str text = key_path(finder->keys, path);
		/* An impl in a method's body is a candidate like any other, not a member. */
		target->shape = defpath_is_impl(text)                 ? SHAPE_IMPL
		                : defpath_is_impl(defpath_item(text)) ? SHAPE_MEMBER
		                                                      : SHAPE_ITEM;
	}
	return target;
}

static bool
is_proof(const Profile *profile, const Event *event)
{
	return has_role(profile, event->label, SELECTS_IMPLS) &&
	       event->id < profile->strings.virtual_count;
}

/* A proof about a type not yet inferred tries every impl that might fit. */
static bool
has_no_unknowns(Profile *profile, const Event *proof)
{
	Str key = strings_args(&profile->strings, proof->id);
	return str_find_last(key, STR("var_kinds: []")) || str_find_last(key, STR("variables: []"));
}

/* A frame's mark is the node that asks, and its group holds the roles of that node's query. */
static void
note_question(LinkFinder *finder, const Frame *asker, const Event *event)
{
	Profile *profile = finder->keys->profile;
	bool types_are_known = asker->group & (CHECKS_TYPED_CODE | SELECTS_IMPLS);
	if (is_proof(profile, event)) {
		if (types_are_known || ((asker->group & INFERS_TYPES) && has_no_unknowns(profile, event)))
			VEC_PUSH(finder->proved, (Link){asker->mark, PROOF | (Id)event->id});
		return;
	}
	Key key = key_of(finder->keys, event);
	if (key.class < KEY_FOREIGN || key.path == asker->mark)
		return;
	Referent *target = target_at(finder, key.path);
	Link link = {asker->mark, key.path};
	if (target->shape == SHAPE_IMPL) {
		if (types_are_known && has_role(profile, event->label, CONFIRMS_IMPL))
			VEC_PUSH(finder->proved, link);
	} else if (asker->mark & PROOF) {
		if (target->shape == SHAPE_MEMBER)
			VEC_PUSH(finder->proved, link);
	} else if (target->last_asker != asker->mark) {
		target->last_asker = asker->mark;
		VEC_PUSH(finder->named, link);
	}
}

static void
set_asker(LinkFinder *finder, Frame *frame, const Frame *parent)
{
	Profile *profile = finder->keys->profile;
	const Event *event = &frame->event;
	uint32_t roles = profile_meaning(profile, event->label).roles;
	frame->group = roles;
	if (!has_role(profile, event->kind, IS_QUERY)) {
		frame->mark = parent ? parent->mark : NO_ID;
		frame->group = parent ? parent->group : 0;
	} else if (is_proof(profile, event)) {
		frame->mark = PROOF | (Id)event->id;
	} else if ((roles & (ASKING_ROLES | CHECKS_ORPHAN_RULE | DEFINES_BODY))) {
		Key key = key_of(finder->keys, event);
		if (key.class != KEY_ITEM)
			return;
		finder->roles_seen |= roles;
		target_at(finder, key.path)->is_trait_impl |= (roles & CHECKS_ORPHAN_RULE) != 0;
		frame->mark = roles & ASKING_ROLES ? key.path : NO_ID;
	}
}

static void
walk_queries(LinkFinder *finder)
{
	Walk walk = walk_start(finder->keys->profile);
	walk.skips_unmarked_instants = true;
	while (walk_next(&walk)) {
		const Event *event = &walk.frame->event;
		if (walk.frame->inner_phase == PHASE_PROFILER)
			continue;
		if (walk.parent && walk.parent->mark != NO_ID)
			note_question(finder, walk.parent, event);
		if (event->payload == EVENT_INTERVAL)
			set_asker(finder, walk.frame, walk.parent);
		else
			finder->has_cache_hits = true;
	}
}

/*
 * Bodies are both inferred and checked, and have signatures: one without the rest means a rename.
 */
static void
check_soundness(const LinkFinder *finder)
{
	Place place = finder->keys->profile->container.place;
	if ((finder->roles_seen & DEFINES_BODY) && (finder->roles_seen & ASKING_ROLES) != ASKING_ROLES)
		die_at(place, "this rustc has renamed the queries that show references, so most would be "
		              "missed; use a newer cratetime");
	if (!finder->has_cache_hits)
		warn("%s: warning: about half of the references are missing; "
		     "add query-cache-hit to -Zself-profile-events",
		     place.file);
}

static int
by_ends(const void *left, const void *right)
{
	const Link *a = left;
	const Link *b = right;
	return a->from != b->from ? COMPARE(a->from, b->from) : COMPARE(a->to, b->to);
}

static void
sort_unique(Links *links)
{
	VEC_SORT(*links, by_ends);
	size_t kept = 0;
	for (size_t i = 0; i < links->count; i++)
		if (!kept || by_ends(&links->items[i], &links->items[kept - 1]))
			links->items[kept++] = links->items[i];
	links->count = kept;
}

/* Where each proof's links start among the sorted LINKS, plus one; 0 if it has none. */
static Id *
index_proofs(const Links *links, size_t proof_count)
{
	Id *starts = xcalloc(proof_count, sizeof *starts);
	for (size_t i = links->count; i-- && (links->items[i].from & PROOF);)
		starts[links->items[i].from & ~PROOF] = (Id)i + 1;
	return starts;
}

/* The links from items to the paths that their proofs lead to. */
static Links
follow_proofs(LinkFinder *finder)
{
	Links *proved = &finder->proved;
	sort_unique(proved);
	size_t proof_count = finder->keys->profile->strings.virtual_count;
	Id *starts = index_proofs(proved, proof_count);
	Id *visitors = xcalloc(proof_count, sizeof *visitors); /* the last item there, plus one */
	Links relied = {0};
	IdList pending = {0};
	for (size_t i = 0; i < proved->count && !(proved->items[i].from & PROOF); i++) {
		Id item = proved->items[i].from;
		VEC_PUSH(pending, proved->items[i].to);
		while (pending.count) {
			Id node = pending.items[--pending.count];
			Id proof = node & ~PROOF;
			if (node == proof) {
				VEC_PUSH(relied, (Link){item, node});
			} else if (starts[proof] && visitors[proof] != item + 1) {
				visitors[proof] = item + 1;
				for (size_t at = starts[proof] - 1;
				     at < proved->count && proved->items[at].from == node; at++)
					VEC_PUSH(pending, proved->items[at].to);
			}
		}
	}
	free(starts);
	free(visitors);
	free(pending.items);
	return relied;
}

/* Another crate's impl is not known to be of a trait, except by how it was reached. */
static bool
is_reliance(LinkFinder *finder, Id path, bool was_proved)
{
	Keys *keys = finder->keys;
	Str item = defpath_item(key_path(keys, path));
	if (!str_starts(item, keys->crate) || !str_equal(defpath_crate(item), keys->crate))
		return was_proved;
	Id impl = intern_find(&keys->paths, item);
	return impl != NO_ID && target_at(finder, impl)->is_trait_impl;
}

/*
 * Appends LINKS to ROWS with paths as their RANKS, and the lowest bit of "to" set for a reliance.
 */
static void
add_rows(Links *rows, LinkFinder *finder, const Links *links, bool were_proved, const Id *ranks)
{
	for (size_t i = 0; i < links->count; i++) {
		Link link = links->items[i];
		bool relies = target_at(finder, link.to)->shape != SHAPE_ITEM &&
		              is_reliance(finder, link.to, were_proved);
		if (link.from != link.to)
			VEC_PUSH(*rows, (Link){ranks[link.from], ranks[link.to] << 1 | relies});
	}
}

static void
put_links(LinkFinder *finder, const Links *relied, Str unit, bool with_numbers, TableWriter *out)
{
	const Keys *keys = finder->keys;
	Id *sorted = intern_sorted(&keys->paths);
	Id *ranks = xcalloc(intern_count(&keys->paths), sizeof *ranks);
	for (Id i = 0; i < intern_count(&keys->paths); i++)
		ranks[sorted[i]] = i;
	Links rows = {0};
	add_rows(&rows, finder, &finder->named, false, ranks);
	add_rows(&rows, finder, relied, true, ranks);
	sort_unique(&rows);
	for (size_t i = 0; i < rows.count; i++) {
		if (unit.len)
			put_text(out, unit);
		put_text(out, key_path(keys, sorted[rows.items[i].from]));
		Str to = key_path(keys, sorted[rows.items[i].to >> 1]);
		Str number = is_digit(to.ptr[0]) ? str_cut(&to, ' ') : STR("");
		put_text(out, to);
		put_field(out, rows.items[i].to & 1 ? STR("impl") : STR("direct"));
		if (with_numbers)
			put_field(out, number);
		end_row(out);
	}
	free(rows.items);
	free(ranks);
	free(sorted);
}

static void
find_references(Profile *profile, Str unit, bool with_numbers, TableWriter *out)
{
	LinkFinder finder = {.keys = keys_open(profile)};
	keys_require(finder.keys, "-r", true);
	if (with_numbers)
		keys_number_crates(finder.keys);
	walk_queries(&finder);
	check_soundness(&finder);
	Links relied = follow_proofs(&finder);
	put_links(&finder, &relied, unit, with_numbers, out);
	free(relied.items);
	free(finder.named.items);
	free(finder.proved.items);
	free(finder.targets.items);
	keys_close(finder.keys);
}

void
put_references(Profile *profile, Str unit, TableWriter *out)
{
	find_references(profile, unit, false, out);
}

void
put_numbered_references(Profile *profile, Str unit, TableWriter *out)
{
	find_references(profile, unit, true, out);
}
