/* The command line: getopt, plus what all tools share (-h, --help, --version, exit status 2). */
#ifndef BASE_CLI_H
#define BASE_CLI_H

#include <stdint.h>
#include <unistd.h>

#include "base/file.h"

/* USAGE starts with the tool's name: a synopsis line, then any help below it. */
void cli_start(int argc, char **argv, const char *usage);

/* The next option among LETTERS, as getopt spells them, with its value in optarg; 0 at the end. */
int cli_option(const char *letters);
/* optarg as a whole number from MIN to MAX. */
int64_t cli_count(int64_t min, int64_t max);
/* Which of NAMES optarg is. */
size_t cli_choice(const char *const *names, size_t count);

/* The next operand, which the synopsis calls NAME. */
char *cli_operand(const char *name);
/* The remaining operands; stdin if there are none. */
Paths cli_inputs(void);
/* Refuses any remaining operand. */
void cli_end(void);

_Noreturn void cli_misuse(const char *format, ...) PRINTF_LIKE(1, 2);

#endif
