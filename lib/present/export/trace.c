#include "present/export/trace.h"

#include <stdlib.h>
#include <unistd.h>

#include "base/file.h"
#include "base/json/quote.h"

enum { FLUSH_SIZE = 1 << 16 };

#define OPENING "{\"displayTimeUnit\":\"ms\",\"traceEvents\":[\n"

static void
flush(Trace *trace)
{
	file_write(STDOUT_FILENO, "stdout", buf_str(&trace->pending));
	trace->pending.len = 0;
}

static void
add_text(Buf *out, Str before, Str text)
{
	buf_add(out, before);
	if (text.len <= MAX_TRACE_TEXT) {
		json_quote(out, text);
		return;
	}
	size_t length = MAX_TRACE_TEXT;
	while (length > MAX_TRACE_TEXT - 3 && (text.ptr[length] & 0xc0) == 0x80)
		length--;
	json_quote(out, (Str){text.ptr, length});
	out->len--;
	buf_add(out, STR("...\""));
}

static void
add_microseconds(Buf *out, Str before, Nanos time)
{
	buf_add(out, before);
	buf_add_int(out, time / 1000);
	char decimals[] = {'.', (char)('0' + time / 100 % 10), (char)('0' + time / 10 % 10),
	                   (char)('0' + time % 10)};
	buf_add(out, (Str){decimals, sizeof decimals});
}

static Buf *
begin_event(Trace *trace, char type, Track track, Str name)
{
	Buf *out = &trace->pending;
	if (out->len >= FLUSH_SIZE)
		flush(trace);
	buf_add(out, trace->has_events ? STR(",\n") : STR(OPENING));
	trace->has_events = true;
	buf_add(out, STR("{\"ph\":\""));
	buf_add_char(out, type);
	buf_add(out, STR("\",\"pid\":"));
	buf_add_int(out, track.process);
	buf_add(out, STR(",\"tid\":"));
	buf_add_int(out, track.thread);
	add_text(out, STR(",\"name\":"), name);
	return out;
}

static void
name_track(Trace *trace, Str what, Track track, Str name)
{
	add_text(begin_event(trace, 'M', track, what), STR(",\"args\":{\"name\":"), name);
	buf_add(&trace->pending, STR("}}"));
}

void
trace_name_process(Trace *trace, uint32_t process, Str name)
{
	name_track(trace, STR("process_name"), (Track){process, 0}, name);
}

void
trace_name_thread(Trace *trace, Track track, Str name)
{
	name_track(trace, STR("thread_name"), track, name);
}

void
trace_span(Trace *trace, const Span *span)
{
	Buf *out = begin_event(trace, 'X', span->track, span->name);
	add_text(out, STR(",\"cat\":"), span->category);
	add_microseconds(out, STR(",\"ts\":"), span->start);
	add_microseconds(out, STR(",\"dur\":"), span->time);
	if (span->detail.len) {
		add_text(out, STR(",\"args\":{\"detail\":"), span->detail);
		buf_add_char(out, '}');
	}
	buf_add_char(out, '}');
}

void
trace_count(Trace *trace, uint32_t process, const char *name, Nanos time, size_t count)
{
	Buf *out = begin_event(trace, 'C', (Track){process, 0}, str_from(name));
	add_microseconds(out, STR(",\"ts\":"), time);
	buf_printf(out, ",\"args\":{\"count\":%zu}}", count);
}

void
trace_close(Trace *trace)
{
	buf_add(&trace->pending, trace->has_events ? STR("\n]}\n") : STR(OPENING "]}\n"));
	flush(trace);
	free(trace->pending.ptr);
}
