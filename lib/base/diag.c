#include "base/diag.h"

#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "base/text/plain.h"

const char *program_name = "cratetime";

/* Messages quote their input, which may hold anything. One that is longer than this is cut. */
enum { LONGEST_MESSAGE = 8192 };

void
vwarn_at(Place place, const char *format, va_list args)
{
	char where[LONGEST_MESSAGE] = "";
	char what[LONGEST_MESSAGE];
	if (place.line)
		snprintf(where, sizeof where, "%s:%zu: ", place.file, place.line);
	else if (place.file)
		snprintf(where, sizeof where, "%s: ", place.file);
	vsnprintf(what, sizeof what, format, args);
	blank_controls(where, strlen(where));
	blank_controls(what, strlen(what));
	fprintf(stderr, "%s: %s%s\n", program_name, where, what);
}

void
warn(const char *format, ...)
{
	va_list args;
	va_start(args, format);
	vwarn_at((Place){0}, format, args);
	va_end(args);
}

void
die(const char *format, ...)
{
	va_list args;
	va_start(args, format);
	vwarn_at((Place){0}, format, args);
	va_end(args);
	exit(EXIT_DATA);
}

void
die_at(Place place, const char *format, ...)
{
	va_list args;
	va_start(args, format);
	vwarn_at(place, format, args);
	va_end(args);
	exit(EXIT_DATA);
}

void
die_errno(const char *file)
{
	die("%s: %s", file, strerror(errno));
}
