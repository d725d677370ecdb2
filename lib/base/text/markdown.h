/* Tables and sentences as Markdown, in which no name turns into markup, a link or a mention. */
#ifndef TEXT_MARKDOWN_H
#define TEXT_MARKDOWN_H

#include "base/table/reader.h"

/* Each of these ends in an empty line. */
void add_markdown_paragraph(Buf *out, Str text);
void add_markdown_table(Buf *out, const Table *table);

#endif
