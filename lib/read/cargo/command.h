/* The arguments that a user gives cargo, as far as recording their build must understand them. */
#ifndef CARGO_COMMAND_H
#define CARGO_COMMAND_H

#include "base/words.h"

typedef struct {
	Words before;            /* cargo, any +toolchain, and options up to the subcommand */
	const char *subcommand;  /* with its aliases resolved */
	Words after;             /* up to any --, without the manifest */
	Words configs, unstable; /* the values of --config and of -Z, taken out of both lists above */
	const char *manifest;    /* null unless one is named */
	Words passed;            /* the -- and what follows it, if that is for the compiler */
} CargoCommand;

/* Runs a question for cargo's configuration; the empty text if there is no answer. */
typedef Str AskConfig(const CargoCommand *command, const char *format, const char *key);

/*
 * Makes of ARGUMENTS a command that builds the same but runs nothing, and names no folder to write
 * in. The subcommand defaults to build. Cargo's -C is carried out here, on this process.
 */
CargoCommand command_parse(const char *cargo, Words arguments, AskConfig *ask);
/* Refuses a command that compiles nothing, or that changes the sources. */
void command_check(const CargoCommand *command);

/* The start of another command that sees the same toolchain and configuration. */
Words command_sibling(const CargoCommand *command, const char *subcommand);
/* Adds the option that names the manifest, if there is one. */
void command_add_manifest(const CargoCommand *command, Words *words);
/* The whole command, with OPTIONS added. */
Words command_words(const CargoCommand *command, Words options);

/* A new string for a reader, without the paths and settings that may be private. */
char *command_describe(Words words);

#endif
