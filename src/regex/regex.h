/* ECMA-262 regular expressions over code points, with no exponential case. */
#ifndef ASSAY_REGEX_REGEX_H
#define ASSAY_REGEX_REGEX_H

#include "base/arena.h"
#include "base/buffer.h"
#include "base/status.h"

/* Immutable once compiled, so threads may share it. It lives in the arena that compiled it. */
typedef struct Regex Regex;

typedef enum {
    REGEX_STRICT, /* The grammar of the `u` flag and nothing else, as `format: regex` asks. */
    REGEX_LOOSE,  /* Also what real schemas hold: `\:`, a lone bracket, `(?i)`, `(?P<name>`. */
} RegexSyntax;

typedef struct {
    size_t offset;       /* In bytes, within the pattern. */
    const char *message; /* A constant string. */
} RegexError;

/* STATUS_INVALID and STATUS_LIMIT fill `*error`. `pattern` must live as long as the arena. */
Status regex_compile(Arena *arena, Text pattern, RegexSyntax syntax, const Regex **regex,
                     RegexError *error);

/* Checks the pattern's syntax without building a matcher. The caller resets `scratch`
 * afterwards. */
Status regex_check_syntax(Arena *scratch, Text pattern, RegexSyntax syntax, RegexError *error);

typedef enum {
    REGEX_NO_MATCH,
    REGEX_MATCH,
    REGEX_OUT_OF_STEPS,
    REGEX_OUT_OF_MEMORY,
} RegexOutcome;

/* Whether the pattern matches anywhere in `text`, a decoded JSON string. Work is taken from
 * `*steps`. `scratch` is one thread's reusable memory, which only this function uses. */
RegexOutcome regex_search(const Regex *regex, Text text, Buffer *scratch, int64_t *steps);

/* A search through a text that is still growing. */
typedef struct {
    const struct Automaton
        *automaton; /* NULL if the pattern has none, and then nothing is known. */
    uint16_t state;
} RegexPrefix;

RegexPrefix regex_prefix_begin(const Regex *regex);

/* Adds one code point, in constant time. False says that no text which begins so can match; true
 * says nothing. */
bool regex_prefix_take(RegexPrefix *prefix, uint32_t code_point);

/* Whether regex_prefix_take could ever return false. */
static inline bool regex_prefix_may_fail(const RegexPrefix *prefix) {
    return prefix->automaton;
}

#endif
