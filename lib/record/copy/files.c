/* NOLINTBEGIN(misc-no-recursion): as deep as a path is long */
#include "record/copy/files.h"

#include <fcntl.h>
#include <stdlib.h>
#include <unistd.h>

#include "base/file.h"
#include "base/folder.h"
#include "base/path.h"

enum { BLOCK_SIZE = 1 << 17 };

static void
finish_file(int fd, const char *path, const struct stat *status)
{
	struct timespec times[] = {{.tv_nsec = UTIME_NOW}, {.tv_sec = status->st_mtime}};
	if (fchmod(fd, (status->st_mode & 0777) | 0600) != 0 || futimens(fd, times) != 0 ||
	    close(fd) != 0)
		die_errno(path);
}

void
files_write(const char *to, Str bytes, const struct stat *status)
{
	int fd = file_create(to);
	file_write(fd, to, bytes);
	finish_file(fd, to, status);
}

static void
copy_file(const char *from, const char *to, const struct stat *status)
{
	static char block[BLOCK_SIZE];
	int input = open(from, O_RDONLY | O_CLOEXEC);
	if (input < 0)
		return;
	int output = file_create(to);
	for (ssize_t got; (got = read(input, block, sizeof block)) != 0;) {
		if (got < 0)
			die_errno(from);
		file_write(output, to, (Str){block, (size_t)got});
	}
	close(input);
	finish_file(output, to, status);
}

void
files_copy(const char *from, const char *to)
{
	struct stat status;
	if (stat(from, &status) != 0)
		return;
	if (S_ISREG(status.st_mode))
		copy_file(from, to, &status);
	if (!S_ISDIR(status.st_mode))
		return;
	folder_make(to, USUAL_FOLDER);
	Words entries = folder_list_all(from);
	for (size_t i = 0; i < entries.count; i++) {
		char *copy = format_text("%s/%s", to, path_base(str_from(entries.items[i])).ptr);
		files_copy(entries.items[i], copy);
		free(copy);
	}
	words_free(&entries);
}

bool
files_fit(const char *path, Allowance *left)
{
	struct stat status;
	if (lstat(path, &status) != 0)
		return true;
	left->files--;
	left->bytes -= status.st_size;
	Words entries = S_ISDIR(status.st_mode) ? folder_list_all(path) : (Words){0};
	bool fits = left->files >= (int64_t)entries.count && left->bytes >= 0;
	for (size_t i = 0; fits && i < entries.count; i++)
		fits = files_fit(entries.items[i], left);
	words_free(&entries);
	return fits;
}
/* NOLINTEND(misc-no-recursion) */
