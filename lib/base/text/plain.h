#ifndef BASE_TEXT_PLAIN_H
#define BASE_TEXT_PLAIN_H

/* Keeping a user's text from acting as anything else in a terminal, a spreadsheet or a shell. */

#include "base/buf.h"

/* Overwrites with spaces the control characters, and those that reverse the direction of text. */
void blank_controls(char *text, size_t len);

/* Appends TEXT with those blanked. */
void add_printable(Buf *out, Str text);

/* Whether a spreadsheet would compute TEXT. A signed number or word, such as -j2, is harmless. */
bool is_formula(Str text);

/* Appends TEXT as one word that any shell reads back unchanged. */
void add_shell_word(Buf *command, Str text);

#endif
