#include "base/thread.h"

#include "base/diag.h"

pthread_t
thread_start(void *(*run)(void *), void *argument)
{
	pthread_t thread;
	if (pthread_create(&thread, NULL, run, argument) != 0)
		die("cannot start a thread");
	return thread;
}

void *
thread_result(pthread_t thread)
{
	void *result = NULL;
	pthread_join(thread, &result);
	return result;
}
