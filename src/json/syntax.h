/* Puts a syntax error into words, naming the likely cause where the text shows one. */
#ifndef ASSAY_JSON_SYNTAX_H
#define ASSAY_JSON_SYNTAX_H

#include "json/reader.h"

/* What the reader needed at the place where it stopped. */
typedef enum {
    EXPECTED_VALUE,
    EXPECTED_NAME,
    EXPECTED_COLON,
    EXPECTED_NEXT_MEMBER,
    EXPECTED_NEXT_ITEM,
    EXPECTED_END,
    EXPECTED_LITERAL,
    EXPECTED_DIGIT,
    EXPECTED_NO_LEADING_ZERO,
    EXPECTED_STRING_TEXT,
    EXPECTED_ESCAPE,
    EXPECTED_HEX_DIGIT,
} Expectation;

JsonError json_syntax_error(Text source, size_t offset, Expectation expected);

/* The error for bytes at `offset` that are not UTF-8. */
JsonError json_encoding_error(Text source, size_t offset, Expectation expected);

/* Whether more bytes after `rest`, the text from an error on, could name its cause better. */
bool json_cause_needs_more(Text rest);

#endif
