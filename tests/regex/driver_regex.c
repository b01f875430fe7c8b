/* Answers lines of "SYNTAX PATTERN TEXT...", where the syntax is `strict` or `loose` and the rest
 * is hexadecimal. The answer is "invalid", or a letter for each text: y or n if all matchers
 * agree, s if the steps ran out, and x if the matchers disagree. */
#include <stdio.h>
#include <stdlib.h>

#include "base/limits.h"
#include "regex/backtracker.h"
#include "regex/simulation.h"

/* Decodes the field after the space at `*cursor`, in place. */
static Text next_field(char **cursor) {
    char *bytes = ++*cursor;
    size_t length = 0;
    for (; ascii_hex_value(**cursor) >= 0; *cursor += 2) {
        bytes[length++] =
            (char)(ascii_hex_value((*cursor)[0]) * 16 + ascii_hex_value((*cursor)[1]));
    }
    return (Text){bytes, length};
}

static int64_t *refill(int64_t *steps, Text text) {
    *steps = limits_step_budget(&DEFAULT_LIMITS, text.length);
    return steps;
}

static char verdict(const Regex *regex, const Program *program, Text text, Buffer *scratch) {
    const RegexTree *tree = regex_tree(regex);
    int64_t steps;
    RegexOutcome outcome = regex_search(regex, text, scratch, refill(&steps, text));
    if (outcome != REGEX_MATCH && outcome != REGEX_NO_MATCH) {
        return 's';
    }
    steps = 100000;
    RegexOutcome backtracked = backtracker_search(program, text, scratch, &steps);
    if (backtracked != outcome && backtracked != REGEX_OUT_OF_STEPS) {
        return 'x';
    }
    if (!tree->has_backreference &&
        simulation_search(tree, text, &system_allocator, refill(&steps, text)) != outcome) {
        return 'x';
    }
    return outcome == REGEX_MATCH ? 'y' : 'n';
}

static void answer(char *line) {
    Arena arena = arena_make(&system_allocator);
    Buffer code = buffer_make(&system_allocator);
    Buffer scratch = buffer_make(&system_allocator);
    RegexSyntax syntax = line[0] == 's' ? REGEX_STRICT : REGEX_LOOSE;
    ProgramOptions options = {FOR_BACKTRACKER, false, SIZE_MAX, SIZE_MAX};
    char *cursor = strchr(line, ' ');
    const Regex *regex;
    RegexError error;
    Program program;
    if (regex_compile(&arena, next_field(&cursor), syntax, &regex, &error) != STATUS_OK ||
        program_build(regex_tree(regex), regex_tree(regex)->root, &options, &code, &program)) {
        fputs("invalid", stdout);
    } else {
        while (*cursor == ' ') {
            putchar(verdict(regex, &program, next_field(&cursor), &scratch));
        }
    }
    putchar('\n');
    arena_free(&arena);
    buffer_free(&code);
    buffer_free(&scratch);
}

int main(void) {
    char *line = NULL;
    size_t capacity = 0;
    while (getline(&line, &capacity, stdin) > 0) {
        answer(line);
    }
    free(line);
    return 0;
}
