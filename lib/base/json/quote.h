/* Writing JSON strings. */
#ifndef JSON_QUOTE_H
#define JSON_QUOTE_H

#include "base/buf.h"

/*
 * Appends TEXT in quotes. A byte that is not UTF-8 becomes U+FFFD, and "</" and "<!" are escaped,
 * so the result is also safe inside an HTML script element.
 */
void json_quote(Buf *out, Str text);

#endif
