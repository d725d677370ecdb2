#include "record/linking.h"

#include <sys/stat.h>
#include <unistd.h>

#include "base/file.h"
#include "base/path.h"
#include "read/rust/syntax.h"
#include "record/process.h"

struct LinkWatch {
	const char *pipes[2], *out_dir;
	bool wants_objects;
	pthread_mutex_t lock;
	Linked linked;
};

/* The command is in Rust's Debug form: LC_ALL="C" "cc" "a.o" "-fuse-ld=lld". */
static Linked
read_command(const LinkWatch *watch, Str line)
{
	Linked linked = {0};
	while (line.len) {
		Str word = {line.ptr, token_length(line)};
		line = str_skip(line, word.len);
		if (str_equal(word, STR("=")))
			line = str_skip(line, token_length(line));
		if (!str_eat(&word, STR("\"")) || !str_eat_end(&word, STR("\"")))
			continue;
		if (!linked.linker || str_eat(&word, STR("-fuse-ld=")) || str_eat(&word, STR("--ld-path=")))
			linked.linker = format_text("%.*s", STR_ARG(path_base(word)));
		else if (watch->wants_objects && str_ends(word, STR(".rcgu.o")))
			objects_add(&linked.objects,
			            format_text("%s/%.*s", watch->out_dir, STR_ARG(path_base(word))));
	}
	return linked;
}

/* A crate of several types is linked several times, from the same objects. */
static void *
watch_pipes(void *argument)
{
	LinkWatch *watch = argument;
	for (size_t turn = 0;; turn++) {
		LineReader lines = lines_open(watch->pipes[turn % 2]);
		for (Str line; lines_next(&lines, &line);) {
			if (turn)
				continue;
			Linked linked = read_command(watch, line);
			pthread_mutex_lock(&watch->lock);
			watch->linked = linked;
			pthread_mutex_unlock(&watch->lock);
		}
		lines_close(&lines);
	}
	return NULL;
}

LinkWatch *
linking_watch(Words *command, const char *folder, bool wants_objects)
{
	LinkWatch *watch = xcalloc(1, sizeof *watch);
	*watch = (LinkWatch){.out_dir = option_value(*command, "--out-dir"),
	                     .wants_objects = wants_objects,
	                     .lock = PTHREAD_MUTEX_INITIALIZER};
	for (size_t i = 0; i < COUNT_OF(watch->pipes); i++) {
		watch->pipes[i] = format_text("%s/link-%zu", folder, i);
		unlink(watch->pipes[i]);
		if (mkfifo(watch->pipes[i], 0600) != 0)
			die_errno(watch->pipes[i]);
		WORDS_ADD(command, format_text("--print=link-args=%s", watch->pipes[i]));
	}
	pthread_detach(thread_start(watch_pipes, watch));
	return watch;
}

Linked
linking_result(LinkWatch *watch)
{
	pthread_mutex_lock(&watch->lock);
	Linked linked = watch->linked;
	pthread_mutex_unlock(&watch->lock);
	return linked;
}
