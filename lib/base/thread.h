/* Threads, with failure fatal. */
#ifndef BASE_THREAD_H
#define BASE_THREAD_H

#include <pthread.h>

pthread_t thread_start(void *(*run)(void *), void *argument);
/* Waits for its end. */
void *thread_result(pthread_t thread);

#endif
