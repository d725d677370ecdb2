/* Messages on stderr, all in one voice: "tool: file:line: cause; remedy". */
#ifndef BASE_DIAG_H
#define BASE_DIAG_H

#include <stdarg.h>
#include <stddef.h>

#ifdef __GNUC__
#define PRINTF_LIKE(format_at, first_at) __attribute__((format(printf, format_at, first_at)))
#else
#define PRINTF_LIKE(format_at, first_at)
#endif

enum { EXIT_DATA = 1, EXIT_USAGE = 2 };

/* Where in the input something stands. Line 0 means the file as a whole. */
typedef struct {
	const char *file;
	size_t line;
} Place;

extern const char *program_name;

void vwarn_at(Place place, const char *format, va_list args) PRINTF_LIKE(2, 0);
void warn(const char *format, ...) PRINTF_LIKE(1, 2);

/* These exit with EXIT_DATA. Rows still buffered are dropped, so a next stage fails too. */
_Noreturn void die(const char *format, ...) PRINTF_LIKE(1, 2);
_Noreturn void die_at(Place place, const char *format, ...) PRINTF_LIKE(2, 3);
_Noreturn void die_errno(const char *file);

#endif
