/* Copying files as they are, with their times, but writable. */
#ifndef COPY_FILES_H
#define COPY_FILES_H

#include <stdint.h>
#include <sys/stat.h>

#include "base/str.h"

/* Writes BYTES to the new file TO, with the mode and times in the STATUS of the original. */
void files_write(const char *to, Str bytes, const struct stat *status);
/* Copies a file or a whole folder, if it exists and can be read. Links in it are followed. */
void files_copy(const char *from, const char *to);

/* What is left of a limit on files and bytes. */
typedef struct {
	int64_t files, bytes;
} Allowance;

/* Takes what lies at PATH from *LEFT. False, and it stops looking, once that is used up. */
bool files_fit(const char *path, Allowance *left);

#endif
