/*
 * stopwatch RUNS COMMAND: prints the median milliseconds of a shell command, and its peak
 * megabytes.
 */
#include <stdio.h>
#include <stdlib.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <time.h>
#include <unistd.h>

enum { MAX_RUNS = 99, ENOUGH_MS = 2000 };

static double
now_ms(void)
{
	struct timespec now;
	clock_gettime(CLOCK_MONOTONIC, &now);
	return (double)now.tv_sec * 1e3 + (double)now.tv_nsec / 1e6;
}

static double
time_once(const char *command)
{
	double start = now_ms();
	if (fork() == 0) {
		if (freopen("/dev/null", "w", stdout))
			execlp("sh", "sh", "-ec", command, (char *)NULL);
		_exit(127);
	}
	int status;
	if (wait(&status) < 0 || status != 0) {
		fprintf(stderr, "stopwatch: failed: %s\n", command);
		exit(1);
	}
	return now_ms() - start;
}

static int
ascending(const void *a, const void *b)
{
	return (*(const double *)a > *(const double *)b) - (*(const double *)a < *(const double *)b);
}

int
main(int argc, char **argv)
{
	size_t runs = argc == 3 ? strtoul(argv[1], NULL, 10) : 0;
	if (runs < 1 || runs > MAX_RUNS)
		return 2;
	double times[MAX_RUNS];
	size_t done = 0;
	for (double start = now_ms(); done < runs && (!done || now_ms() - start < ENOUGH_MS); done++)
		times[done] = time_once(argv[2]);
	qsort(times, done, sizeof *times, ascending);
	struct rusage usage;
	getrusage(RUSAGE_CHILDREN, &usage);
	printf("%.1f\t%ld\n", times[(done - 1) / 2], usage.ru_maxrss / 1024);
	return 0;
}
