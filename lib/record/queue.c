#include "record/queue.h"

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/wait.h>

#include "base/text/human.h"
#include "record/process.h"

/*
 * A check takes 0.6 to 1.6 times its unit's frontend in the build; the rest is room for a machine's
 * drift. The limit on all of them keeps a whole recording within three builds and ten seconds.
 */
enum {
	UNIT_LIMIT_FACTOR = 4,
	UNIT_SPARE_SECONDS = 5,
	PASS_LIMIT_PERCENT = 160,
	PASS_SPARE_SECONDS = 7
};

/* What starting the programs takes, however small the unit. */
static const Nanos LEAST_WORK = (Nanos)100 * NANOS_PER_MS;

typedef struct {
	Nanos work; /* the frontend's time, by which the rest is foreseen */
	Nanos start;
	pid_t child; /* 0 before it starts, and -1 once it has ended */
} QueuedUnit;

typedef struct {
	QueuedUnit *steps;
	size_t count, jobs, running;
	Nanos deadline;
	Nanos work_done, time_taken; /* by those that have ended */
	bool has_failed;
} Queue;

/* Until some steps have ended, one is taken to last as long as its work. */
static Nanos
time_left(const Queue *queue, Nanos now)
{
	double pace = (double)(queue->time_taken + NANOS_PER_SECOND) /
	              (double)(queue->work_done + NANOS_PER_SECOND);
	Nanos all = 0;
	Nanos longest = 0;
	for (const QueuedUnit *step = queue->steps; step < queue->steps + queue->count; step++) {
		Nanos left = (Nanos)(pace * (double)step->work) - (step->child ? now - step->start : 0);
		left = step->child < 0 ? 0 : MAX(left, 0);
		all += left;
		longest = MAX(longest, left);
	}
	return MAX(all / (Nanos)queue->jobs, longest);
}

static void
start_step(Queue *queue, size_t index, const Row *row, Words command)
{
	QueuedUnit *step = &queue->steps[index];
	Nanos now = clock_now();
	Buf name = {0};
	add_printable(&name, text_in(row, "unit"));
	fprintf(stderr, "%12s %s (%zu of %zu, about %" PRId64 " s left)\n", "Profiling",
	        buf_cstr(&name), index + 1, queue->count, time_left(queue, now) / NANOS_PER_SECOND + 1);
	Nanos limit = MIN(UNIT_LIMIT_FACTOR * step->work + (Nanos)UNIT_SPARE_SECONDS * NANOS_PER_SECOND,
	                  MAX(queue->deadline - now, 0));
	Words words = {0};
	words_add_range(&words, command, 0, command.count);
	WORDS_ADD(&words, text_in(row, "unit").ptr, text_in(row, "capture").ptr,
	          format_text("%" PRId64, limit / NANOS_PER_SECOND));
	*step = (QueuedUnit){step->work, now, process_start(words, SAME_STREAMS)};
	queue->running++;
	free(words.items);
	free(name.ptr);
}

static void
wait_for_one(Queue *queue)
{
	int status;
	pid_t child = wait(&status);
	if (child < 0)
		die_errno("wait");
	for (QueuedUnit *step = queue->steps; step < queue->steps + queue->count; step++) {
		if (step->child != child)
			continue;
		step->child = -1;
		queue->running--;
		queue->work_done += step->work;
		queue->time_taken += clock_now() - step->start;
		queue->has_failed |= status != 0;
	}
}

bool
queue_run(const Table *units, const Row *build, Words command)
{
	int64_t jobs = MAX(count_in(build, "jobs"), 1);
	int64_t cores = count_in(build, "cores");
	Queue queue = {xcalloc(units->rows.count, sizeof(QueuedUnit)), units->rows.count,
	               (size_t)(cores > 0 ? MIN(jobs, cores) : jobs),
	               .deadline = clock_now() +
	                           MAX(time_in(build, "wall_ms"), 0) / 100 * PASS_LIMIT_PERCENT +
	                           (Nanos)PASS_SPARE_SECONDS * NANOS_PER_SECOND};
	Column frontend = header_need(units->header, STR("frontend_ms"));
	Nanos total = 0;
	for (size_t i = 0; i < queue.count; i++)
		queue.steps[i].work = LEAST_WORK + row_summand(&units->rows.items[i], frontend, &total);
	for (size_t next = 0; queue.running || (next < queue.count && !queue.has_failed);) {
		if (next < queue.count && !queue.has_failed && queue.running < queue.jobs) {
			start_step(&queue, next, &units->rows.items[next], command);
			next++;
		} else {
			wait_for_one(&queue);
		}
	}
	free(queue.steps);
	return !queue.has_failed;
}
