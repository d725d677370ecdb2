/* Writing the Trace Event format, which Perfetto, speedscope and chrome://tracing load. */
#ifndef EXPORT_TRACE_H
#define EXPORT_TRACE_H

#include "base/number.h"

/* Names and details are cut here, which bounds the size of an event. */
enum { MAX_TRACE_TEXT = 160 };

/* {0} is a new trace on stdout. */
typedef struct {
	Buf pending;
	bool has_events;
} Trace;

typedef struct {
	uint32_t process, thread;
} Track;

typedef struct {
	Track track;
	Nanos start, time;
	Str name, category, detail;
} Span;

void trace_name_process(Trace *trace, uint32_t process, Str name);
void trace_name_thread(Trace *trace, Track track, Str name);
/* The spans of a track must nest. Of two that start together, the outer comes first. */
void trace_span(Trace *trace, const Span *span);
void trace_count(Trace *trace, uint32_t process, const char *name, Nanos time, size_t count);
void trace_close(Trace *trace);

#endif
