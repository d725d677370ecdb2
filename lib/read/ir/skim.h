/* Passing over IR at close to the speed of reading it, many lines at a step. */
#ifndef IR_SKIM_H
#define IR_SKIM_H

#include <stdint.h>

#include "base/file.h"

/* Reads to the end of the function whose first line LINES just gave. Returns its counted lines. */
int64_t skip_body(LineReader *lines);

/* After a line of metadata, passes over some of those that follow it, or none. */
void skim_metadata(LineReader *lines);

#endif
