/* Tells the brackets of JSON from those of prose, and a whole value from a piece of one. */
#ifndef ASSAY_REPLY_EXTRACT_PROSE_H
#define ASSAY_REPLY_EXTRACT_PROSE_H

#include "reply/extract.h"

/* Whether the bracket at `start` is meant to open JSON, sound or not. If it isn't, neither is any
 * before `*next`. */
bool prose_opens_value(Text text, size_t start, size_t *next);

/* Whether balanced brackets are a subscript, a link or a checkbox, and so never a candidate.
 * `follows_notation` is for the second pair in rows[0]["id"]. */
bool prose_is_notation(Text text, ReplySpan span, bool follows_notation);

/* Whether a sound value could be a citation such as [1]. */
bool prose_is_citation(Text text, ReplySpan span);

/* The offset of the text that shows a sound value to be part of a larger one, or TEXT_NOT_FOUND. */
size_t prose_find_remains(Text text, ReplySpan span);

/* Whether the unmatched closing bracket at `offset` ends JSON, and is no smiley or interval. */
bool prose_closes_value(Text text, size_t offset);

#endif
