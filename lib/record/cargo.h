/* Asking cargo about the build that a command means, with that command's toolchain and settings. */
#ifndef RECORD_CARGO_H
#define RECORD_CARGO_H

#include "base/json/json.h"
#include "read/cargo/command.h"

/* The command for the user's ARGUMENTS. Its cargo is $CARGO, or else the one on PATH. */
CargoCommand cargo_command(Words arguments);

/* The value of KEY in the configuration, in the FORMAT of 'cargo config'; empty if it has none. */
Str cargo_setting(const CargoCommand *command, const char *format, const char *key);
/* A setting that is a path, made absolute, or a bare name; null if there is none. */
const char *cargo_path_setting(const CargoCommand *command, const char *key);

/* What 'cargo metadata --no-deps' says, also saved in COPY unless that is null. Failure is fatal.
 */
const Json *cargo_metadata(const CargoCommand *command, const char *copy);

/* The command that prints the unit graph of the build with OPTIONS added. */
Words cargo_graph_question(const CargoCommand *command, Words options);
/* Saves the unit graph of the build with OPTIONS added. Returns its units; 0 if there is none. */
size_t cargo_save_unit_graph(const CargoCommand *command, Words options, const char *path);

/* rustup's overrides go by folder, so this keeps that of the current one for what runs elsewhere.
 */
void cargo_keep_toolchain(void);

#endif
