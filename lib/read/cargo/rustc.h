/* What cargo's command line for rustc says. It may start with wrappers, such as clippy's. */
#ifndef CARGO_RUSTC_H
#define CARGO_RUSTC_H

#include "base/words.h"
#include "read/cargo/kind.h"

/* COMMAND, with each @FILE replaced by the lines of that file. */
Words rustc_expand(Words command);
/* How many leading words name programs. */
size_t rustc_program_count(Words command);

/* Whether it compiles a unit of a build into TARGET_FOLDER, a real path, and is not a probe. */
bool rustc_is_unit(Words command, Words environment, const char *target_folder);

/* These take only the commands of units. */
UnitKind rustc_kind(Words command, Words environment);
bool rustc_is_test(Words command);
const char *rustc_opt_level(Words command);
/* These two are new strings, as a CargoUnit holds them. */
Str rustc_features(Words command);
Str rustc_settings(Words command);
/* The crate's root file, as given. */
const char *rustc_source(Words command);
/* A new string: the path of the output whose name starts with PREFIX and ends with SUFFIX. */
char *rustc_output(Words command, const char *prefix, const char *suffix);

/* The kind of a unit that is built with one more crate type, starting from UNIT_LIB. */
UnitKind kind_with_crate_type(UnitKind kind, Str crate_type);

#endif
