/*
 * The two manglings. Each takes the text after its prefix, appends the name to OUT and leaves any
 * suffix in *REST. On false, OUT may hold part of a name.
 */
#ifndef DEMANGLE_SCHEMES_H
#define DEMANGLE_SCHEMES_H

#include "read/demangle/demangle.h"

bool demangle_legacy(Buf *out, Str *rest, DemangleStyle style);
bool demangle_v0(Buf *out, Str *rest, DemangleStyle style);

#endif
