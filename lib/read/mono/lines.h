/*
 * The lines of rustc -Zprint-mono-items: MONO_ITEM fn a::f::<u8> @@ cgu.0[External] cgu.1[Internal]
 */
#ifndef MONO_LINES_H
#define MONO_LINES_H

#include "base/diag.h"
#include "base/str.h"

typedef struct {
	Str kind; /* fn, static or global_asm */
	Str item;
	Str shim;       /* "shim", "shim(vtable)" and so on; empty for most */
	Str placements; /* for mono_next_placement; may be empty */
} MonoLine;

/* False if LINE is other output. One that is cut short is fatal. */
bool mono_read_line(Str line, Place place, MonoLine *mono);

/* Removes the first CGU from MONO's placements. */
void mono_next_placement(MonoLine *mono, Place place, Str *cgu, Str *linkage);

#endif
