#include "record/capture.h"

#include <stdlib.h>
#include <unistd.h>

#include "base/file.h"
#include "base/path.h"
#include "record/process.h"

static void
save_words(const char *path, Words words)
{
	Buf bytes = {0};
	for (size_t i = 0; i < words.count; i++)
		buf_add(&bytes, (Str){words.items[i], strlen(words.items[i]) + 1});
	file_save(path, buf_str(&bytes));
	free(bytes.ptr);
}

void
capture_save(const char *folder, Words command)
{
	Words words = {0};
	VEC_PUSH(words, path_absolute("."));
	words_add_range(&words, command, 0, command.count);
	save_words(format_text("%s/command", folder), words);
	words.count = 0;
	words_add(&words, (const char *const *)environ);
	save_words(format_text("%s/environment", folder), words);
	free(words.items);
}

/* The words are copied, since a large build has more captures than a process may have mappings. */
static Words
load_words(const char *path)
{
	static Arena arena;
	Str mapped = file_map(path);
	Words words = {0};
	for (Str rest = str_copy(&arena, mapped); rest.len;)
		VEC_PUSH(words, str_cut(&rest, '\0').ptr);
	file_unmap(mapped);
	return words;
}

Capture
capture_load(const char *folder)
{
	Words words = load_words(format_text("%s/command", folder));
	if (words.count < 2)
		die("%s/command: cut off; record the build again", folder);
	Capture capture = {.folder = folder, .cwd = words.items[0]};
	words_add_range(&capture.command, words, 1, words.count);
	capture.environment = load_words(format_text("%s/environment", folder));
	free(words.items);
	return capture;
}

void
capture_clear(const char *work)
{
	static const char *const folders[] = {"units", "cargo"};
	for (size_t i = 0; i < COUNT_OF(folders); i++) {
		const char *folder = format_text("%s/%s", work, folders[i]);
		folder_remove(folder);
		folder_make(folder, PRIVATE_FOLDER);
	}
}

char *
capture_create(const char *work)
{
	char *folder = format_text("%s/units/XXXXXX", work);
	if (!mkdtemp(folder))
		die_errno(folder);
	return folder;
}

void
capture_link(const char *folder, const char *name, const char *target)
{
	const char *link = format_text("%s/%s", folder, name);
	unlink(link);
	if (symlink(target, link) != 0)
		die_errno(link);
}
