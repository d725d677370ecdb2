#include "base/file.h"

#include <errno.h>
#include <fcntl.h>
#include <signal.h>
#include <stdlib.h>
#include <sys/mman.h>
#include <sys/stat.h>
#include <unistd.h>

/* A block stays in the processor's cache between the read and the parse. */
enum { BLOCK_SIZE = 1 << 17, MAX_LINE_MB = 64 };

static Paths
list_of(char *path)
{
	char **items = xcalloc(1, sizeof *items);
	items[0] = path;
	return (Paths){items, 1};
}

Paths
one_path(const char *path)
{
	return list_of(format_text("%s", path));
}

Paths
path_in(const char *folder, const char *name)
{
	return list_of(format_text("%s/%s", folder, name));
}

static bool
is_stdin(const char *path)
{
	return strcmp(path, "-") == 0;
}

const char *
file_name(const char *path)
{
	return is_stdin(path) ? "stdin" : path;
}

int
file_open(const char *path)
{
	int fd = is_stdin(path) ? dup(STDIN_FILENO) : open(path, O_RDONLY | O_CLOEXEC);
	if (fd < 0)
		die_errno(file_name(path));
	return fd;
}

bool
file_is_stream(const char *path)
{
	struct stat status;
	return (is_stdin(path) ? fstat(STDIN_FILENO, &status) : stat(path, &status)) == 0 &&
	       (S_ISFIFO(status.st_mode) || S_ISSOCK(status.st_mode));
}

/* Appends what FD has ready to BLOCK; false at the end of the file. */
static bool
read_block(int fd, const char *name, Buf *block)
{
	ssize_t got;
	do
		got = read(fd, buf_reserve(block, BLOCK_SIZE), BLOCK_SIZE);
	while (got < 0 && errno == EINTR);
	if (got < 0)
		die_errno(name);
	block->len += (size_t)got;
	return got > 0;
}

int
file_create(const char *path)
{
	int fd = open(path, O_WRONLY | O_CREAT | O_TRUNC | O_CLOEXEC, 0666);
	if (fd < 0)
		die_errno(path);
	return fd;
}

void
file_write(int fd, const char *name, Str bytes)
{
	while (bytes.len) {
		ssize_t written = write(fd, bytes.ptr, bytes.len);
		if (written >= 0)
			bytes = str_skip(bytes, (size_t)written);
		else if (errno == EPIPE) /* SIGPIPE was ignored; the end is the same to a shell */
			exit(128 + SIGPIPE);
		else if (errno != EINTR)
			die_errno(name);
	}
}

void
file_save(const char *path, Str bytes)
{
	int fd = file_create(path);
	file_write(fd, path, bytes);
	if (close(fd) != 0)
		die_errno(path);
}

const char *
temporary_folder(void)
{
	const char *folder = getenv("TMPDIR");
	return folder && *folder ? folder : "/tmp";
}

/* Replaces the descriptor STREAM with that of a file which holds the same. */
static int
spool(int stream, const char *name)
{
	char *path = format_text("%s/cratetime.XXXXXX", temporary_folder());
	int fd = mkstemp(path);
	if (fd < 0 || unlink(path) != 0)
		die_errno(path);
	Buf block = {0};
	for (; read_block(stream, name, &block); block.len = 0)
		file_write(fd, path, buf_str(&block));
	free(block.ptr);
	free(path);
	close(stream);
	return fd;
}

static struct stat
status_of(int fd, const char *name)
{
	struct stat status;
	if (fstat(fd, &status) != 0)
		die_errno(name);
	return status;
}

Str
file_map(const char *path)
{
	const char *name = file_name(path);
	int fd = file_open(path);
	if (!S_ISREG(status_of(fd, name).st_mode))
		fd = spool(fd, name);
	size_t size = (size_t)status_of(fd, name).st_size;
	const char *bytes = size ? mmap(NULL, size, PROT_READ, MAP_PRIVATE, fd, 0) : "";
	if (bytes == MAP_FAILED)
		die_errno(name);
	close(fd);
	return (Str){bytes, size};
}

Str
file_read(const char *path)
{
	Str mapped = access(path, F_OK) == 0 ? file_map(path) : STR("");
	Buf copy = {0};
	buf_add(&copy, mapped);
	buf_cstr(&copy);
	file_unmap(mapped);
	return buf_str(&copy);
}

void
file_unmap(Str contents)
{
	if (contents.len)
		munmap((void *)contents.ptr, contents.len);
}

LineReader
lines_open(const char *path)
{
	LineReader reader = {.place = {file_name(path), 0}, .fd = file_open(path)};
	buf_reserve(&reader.block, BLOCK_SIZE);
	return reader;
}

/* Some spreadsheets end lines with CR alone. That shows in a first line with more after a CR. */
static void
translate_line_ends(LineReader *reader, size_t from)
{
	Buf *block = &reader->block;
	if (!reader->place.line && !from && block->len && !memchr(block->ptr, '\n', block->len))
		reader->ends_in_cr = memchr(block->ptr, '\r', block->len - 1) != NULL;
	for (size_t i = from; reader->ends_in_cr && i < block->len; i++)
		if (block->ptr[i] == '\r')
			block->ptr[i] = '\n';
}

/* Reads on until the block holds a whole line. Returns its LF, or null at the end of the file. */
static const char *
refill(LineReader *reader)
{
	Buf *block = &reader->block;
	block->len -= reader->consumed;
	memmove(block->ptr, block->ptr + reader->consumed, block->len);
	reader->consumed = 0;
	const char *newline = NULL;
	while (!newline && !reader->at_end) {
		size_t searched = block->len;
		if (searched > (size_t)MAX_LINE_MB << 20)
			die_at((Place){reader->place.file, reader->place.line + 1},
			       "the line is over the limit of %d MB", MAX_LINE_MB);
		reader->at_end = !read_block(reader->fd, reader->place.file, block);
		translate_line_ends(reader, searched);
		newline = memchr(block->ptr + searched, '\n', block->len - searched);
	}
	return newline;
}

bool
lines_next(LineReader *reader, Str *line)
{
	const Buf *block = &reader->block;
	const char *newline =
	    memchr(block->ptr + reader->consumed, '\n', block->len - reader->consumed);
	if (!newline)
		newline = refill(reader);
	if (!newline && !block->len)
		return false;
	*line = str_between(block->ptr + reader->consumed, newline ? newline : block->ptr + block->len);
	reader->consumed += line->len + (newline != NULL);
	reader->place.line++;
	while (str_eat_end(line, STR("\r"))) {
	}
	return true;
}

void
lines_close(LineReader *reader)
{
	close(reader->fd);
	free(reader->block.ptr);
	reader->block = (Buf){0};
}
