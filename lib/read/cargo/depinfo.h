/* rustc's dep-info files: what a crate read while it was compiled. */
#ifndef CARGO_DEPINFO_H
#define CARGO_DEPINFO_H

#include "base/words.h"

/* Each file, as rustc named it. */
Words depinfo_files(const char *path);
/* Whether it read VARIABLE with env! or option_env!. */
bool depinfo_has_variable(const char *path, const char *variable);

#endif
