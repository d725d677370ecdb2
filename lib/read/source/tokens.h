/* Rust source as tokens, without blanks and comments. */
#ifndef SOURCE_TOKENS_H
#define SOURCE_TOKENS_H

#include "base/str.h"

/* Removes the next token from *REST and returns it. A raw string is only its r. */
Str next_token(Str *rest);
/* The same, but only if it is the EXPECTED one. */
bool eat_token(Str *rest, Str expected);

#endif
