/* Whom an event works for. Each part is the event's own, or else that of the event around it. */
#ifndef PROFILE_CONTEXT_H
#define PROFILE_CONTEXT_H

#include "read/profile/needers.h"
#include "read/profile/walk.h"

/* NO_ID where there is none. */
typedef struct {
	Id owner;       /* a path of the keys */
	Id inner_owner; /* what the events within inherit; the same, with one exception */
	Id cgu;         /* these two are texts */
	Id subject;     /* the function in an LLVM pass, or the macro or trait at work */
	Id task;        /* a Task, never NO_ID */
	Id stage;       /* the label of the outermost activity, or MIR_PASSES_STAGE */
	Id needers;     /* a set of the Needers, never NO_ID */
} Context;

typedef struct {
	Profile *profile;
	Keys *keys;               /* null if owners are not wanted */
	Needers *needers;         /* null if those are not wanted */
	bool wants_subjects;      /* and tasks and stages */
	bool lacks_cgu_names;     /* set on meeting a CGU without one */
	VEC(struct Visit) visits; /* those that the walk has not yet passed */
	bool knows_visits;
	Interner texts;
	Interner ids;
	VEC(Context) list;
	IdList last_by_owner; /* most events of an owner have one context, which saves hashing it */
} Contexts;

/* Marks the walk's frame with the id of its context. */
void contexts_mark(Contexts *contexts, const Walk *walk);
void contexts_free(Contexts *contexts);

static inline Context
context_of(const Contexts *contexts, Id mark)
{
	return contexts->list.items[mark];
}

static inline Str
context_text(const Contexts *contexts, Id text)
{
	return text == NO_ID ? STR("") : intern_key(&contexts->texts, text);
}

/* An event's arguments, without the quotes around one that is a string. */
Str event_args(Profile *profile, const Event *event);

#endif
