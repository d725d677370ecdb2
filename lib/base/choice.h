/* One word out of a fixed list, as options and columns take them. */
#ifndef BASE_CHOICE_H
#define BASE_CHOICE_H

#include "base/str.h"

/* The position of WORD among NAMES, in any letter case; COUNT if it is not there. */
size_t find_choice(Str word, const char *const *names, size_t count);

/* "a, b or c", for a message. */
const char *list_choices(const char *const *names, size_t count);

#endif
