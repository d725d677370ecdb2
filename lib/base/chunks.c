#include "base/chunks.h"

#include "base/file.h"
#include "base/thread.h"

typedef struct {
	int fd;
	const char *name;
	size_t count, written;
	ChunkMaker *make;
	pthread_mutex_t lock;
	pthread_cond_t progress;
} Job;

typedef struct {
	Job *job;
	void *state;
	size_t first;
	pthread_t thread;
} Worker;

static void *
work(void *argument)
{
	const Worker *worker = argument;
	Job *job = worker->job;
	for (size_t chunk = worker->first; chunk < job->count; chunk += CHUNK_THREADS) {
		Str text = job->make(worker->state, chunk);
		pthread_mutex_lock(&job->lock);
		while (job->written != chunk)
			pthread_cond_wait(&job->progress, &job->lock);
		file_write(job->fd, job->name, text);
		job->written++;
		pthread_cond_broadcast(&job->progress);
		pthread_mutex_unlock(&job->lock);
	}
	return NULL;
}

void
write_chunks(int fd, const char *name, size_t count, ChunkMaker *make, void *const *states)
{
	Job job = {fd, name, count, 0, make, PTHREAD_MUTEX_INITIALIZER, PTHREAD_COND_INITIALIZER};
	Worker workers[CHUNK_THREADS];
	for (size_t i = 0; i < CHUNK_THREADS; i++) {
		workers[i] = (Worker){.job = &job, .state = states[i], .first = i};
		if (i && i < count)
			workers[i].thread = thread_start(work, &workers[i]);
	}
	work(&workers[0]);
	for (size_t i = 1; i < MIN(count, CHUNK_THREADS); i++)
		thread_result(workers[i].thread);
}
