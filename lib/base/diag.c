#include "base/diag.h"

#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

const char *program_name = "cratetime";

void
vwarn_at(Place place, const char *format, va_list args)
{
	fprintf(stderr, "%s: ", program_name);
	if (place.line)
		fprintf(stderr, "%s:%zu: ", place.file, place.line);
	else if (place.file)
		fprintf(stderr, "%s: ", place.file);
	vfprintf(stderr, format, args);
	fputc('\n', stderr);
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
