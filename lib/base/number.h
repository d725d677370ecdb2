/* Numbers to and from text, exactly: a time is whole nanoseconds, written as milliseconds. */
#ifndef BASE_NUMBER_H
#define BASE_NUMBER_H

#include <stdint.h>

#include "base/buf.h"

typedef int64_t Nanos;

/* What an empty field reads as, and prints as. */
#define UNKNOWN INT64_MIN

enum { MILLION = 1000000, NANOS_PER_MS = MILLION, NANOS_PER_SECOND = 1000 * MILLION };

/* Digits alone, up to 18 of them. */
bool parse_count(Str text, int64_t *count);

/*
 * A decimal number in millionths, so milliseconds give Nanos. It may have a sign, an exponent (awk
 * writes those) or a decimal comma. Returns null, or what is wrong with TEXT.
 */
const char *parse_millionths(Str text, int64_t *millionths);

void buf_add_int(Buf *buf, int64_t number);
/* Always with six decimals. */
void buf_add_millionths(Buf *buf, int64_t millionths);

/* With spaces between. */
void buf_add_times(Buf *buf, const Nanos *times, size_t count);

/* For sort: ascending Nanos. */
int compare_times(const void *a, const void *b);

/* Divides TOTAL into COUNT shares that add up to it, by WEIGHTS; equally if those are all zero. */
void apportion(Nanos total, const int64_t *weights, size_t count, Nanos *shares);

#endif
