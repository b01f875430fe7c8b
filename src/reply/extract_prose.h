/* Tells the brackets of JSON from those of prose, and a whole value from a piece of one. */
#ifndef ASSAY_REPLY_EXTRACT_PROSE_H
#define ASSAY_REPLY_EXTRACT_PROSE_H

#include "reply/extract.h"

/* Whether the bracket at `start` is meant to open JSON, valid or not. If it is not, then no other
 * bracket before `*next` is either. */
bool prose_opens_value(Text text, size_t start, size_t *next);

/* Whether balanced brackets are a subscript, a link or a checkbox, and so never a candidate.
 * `follows_notation` is for the second pair in rows[0]["id"]. */
bool prose_is_notation(Text text, ReplySpan span, bool follows_notation);

/* Whether a sound value could be a citation such as [1]. */
bool prose_is_citation(Text text, ReplySpan span);

/* Looks beside a valid value for signs that it is a fragment of a larger one, such as a stray
 * closing bracket. Returns the offset of the sign, or TEXT_NOT_FOUND. */
size_t prose_find_outer_json(Text text, ReplySpan span);

/* Whether the unmatched closing bracket at `offset` ends JSON, and is no smiley or interval. */
bool prose_closes_value(Text text, size_t offset);

#endif
