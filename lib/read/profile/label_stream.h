/*
 * The label of each string of a profile that comes through a pipe. Most of its bytes are query
 * keys, which a label does not need, so each page is read once and then dropped.
 */
#ifndef PROFILE_LABEL_STREAM_H
#define PROFILE_LABEL_STREAM_H

#include "read/profile/strings.h"

/* Start with the container set and the rest zero. */
typedef struct {
	const Container *container;
	Interner labels;       /* UNKNOWN_LABEL is the first */
	IdList virtual_labels; /* by virtual id */
	/* The rest is private. */
	Buf strings, index;     /* what has come and is not yet read */
	uint64_t read_to;       /* the address of the first unread string */
	VEC(struct Mark) marks; /* by address */
	size_t last_mark;
	Arena arena;
} LabelStream;

void label_stream_add(LabelStream *stream, PageTag tag, Str page);

/* The string must have come. */
Id label_stream_find(LabelStream *stream, StringId id);

#endif
