/* Reading and writing files, with failure fatal. The path "-" is stdin. */
#ifndef BASE_FILE_H
#define BASE_FILE_H

#include "base/buf.h"

typedef struct {
	char *const *items;
	size_t count;
} Paths;

Paths one_path(const char *path);
Paths path_in(const char *folder, const char *name);

/* How messages name PATH. */
const char *file_name(const char *path);

/* A descriptor for reading PATH. */
int file_open(const char *path);
/* Whether PATH is a pipe or the like, and so can be read only once. */
bool file_is_stream(const char *path);

/* The whole file, read-only. It is mapped: a pipe is spooled to an unnamed temporary file first. */
Str file_map(const char *path);
/* A copy in memory, for a file that may change; empty if there is none. */
Str file_read(const char *path);
void file_unmap(Str contents);

/* A descriptor for writing PATH anew. */
int file_create(const char *path);
void file_write(int fd, const char *name, Str bytes);
void file_save(const char *path, Str bytes);

/* Where temporary files go. */
const char *temporary_folder(void);

/* A file line by line, in constant memory. */
typedef struct {
	Place place; /* of the line last returned */
	int fd;
	Buf block;
	size_t consumed; /* bytes of the block that were returned already */
	bool at_end, ends_in_cr;
} LineReader;

LineReader lines_open(const char *path);
/* The next line without its LF, CRLF or CR, valid until the next call. */
bool lines_next(LineReader *reader, Str *line);
void lines_close(LineReader *reader);

#endif
