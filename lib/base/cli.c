#include "base/cli.h"

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>

#include "base/choice.h"
#include "base/number.h"

static struct {
	int argc;
	char **argv;
	const char *usage;
	int option; /* the letter last returned */
} command;

void
cli_start(int argc, char **argv, const char *usage)
{
	static char name[32];
	command.argc = argc;
	command.argv = argv;
	command.usage = usage;
	snprintf(name, sizeof name, "%.*s", (int)strcspn(usage, " \n"), usage);
	program_name = name;
	opterr = 0;
	/* One write for each message, so that those of a pipeline's stages do not mingle. */
	setvbuf(stderr, NULL, _IOLBF, BUFSIZ);
}

void
cli_misuse(const char *format, ...)
{
	va_list args;
	va_start(args, format);
	vwarn_at((Place){0}, format, args);
	va_end(args);
	fprintf(stderr, "usage: %.*s\n", (int)strcspn(command.usage, "\n"), command.usage);
	exit(EXIT_USAGE);
}

static _Noreturn void
answer(const char *text)
{
	file_write(STDOUT_FILENO, "stdout", str_from(text));
	exit(EXIT_SUCCESS);
}

int
cli_option(const char *letters)
{
	const char *next = optind < command.argc ? command.argv[optind] : "";
	if (strcmp(next, "-h") == 0 || strcmp(next, "--help") == 0)
		answer(format_text("usage: %s", command.usage));
	if (strcmp(next, "--version") == 0)
		answer(format_text("%s (cratetime) %s\n", program_name, VERSION));
	if (strncmp(next, "--", 2) == 0 && next[2])
		cli_misuse("unknown option '%s'", next);
	command.option = getopt(command.argc, command.argv, letters);
	if (command.option == '?' && optopt != ':' && strchr(letters, optopt))
		cli_misuse("option '-%c' needs a value", optopt);
	if (command.option == '?')
		cli_misuse("unknown option '-%c'", optopt);
	return command.option < 0 ? 0 : command.option;
}

int64_t
cli_count(int64_t min, int64_t max)
{
	int64_t count;
	if (!parse_count(str_from(optarg), &count) || count < min || count > max)
		cli_misuse("option '-%c' needs a whole number from %" PRId64 " to %" PRId64 ", not '%s'",
		           command.option, min, max, optarg);
	return count;
}

size_t
cli_choice(const char *const *names, size_t count)
{
	size_t choice = find_choice(str_from(optarg), names, count);
	if (choice == count)
		cli_misuse("option '-%c' needs %s, not '%s'", command.option, list_choices(names, count),
		           optarg);
	return choice;
}

char *
cli_operand(const char *name)
{
	if (optind >= command.argc)
		cli_misuse("%s is missing", name);
	return command.argv[optind++];
}

Paths
cli_inputs(void)
{
	if (optind >= command.argc)
		return one_path("-");
	return (Paths){command.argv + optind, (size_t)(command.argc - optind)};
}

void
cli_end(void)
{
	if (optind < command.argc)
		cli_misuse("unexpected operand '%s'", command.argv[optind]);
}
