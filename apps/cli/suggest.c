/* A name is suggested if it is a few edits away, or else if it begins with what was typed. */
#include "cli/suggest.h"

#include "text/near.h"

enum {
    SHORTEST_PREFIX = 3
};

typedef struct {
    NearName near;
    Text completion; /* The first name that begins with the given one. */
} Suggestion;

static Suggestion suggestion_begin(Text given) {
    return (Suggestion){near_name_begin(given), NO_TEXT};
}

static void consider(Suggestion *suggestion, Text known) {
    Text given = suggestion->near.given;
    near_name_consider(&suggestion->near, known);
    if (!suggestion->completion.bytes && given.length >= SHORTEST_PREFIX &&
        text_starts_with(known, given)) {
        suggestion->completion = known;
    }
}

static Text best_of(const Suggestion *suggestion) {
    return suggestion->near.best.bytes ? suggestion->near.best : suggestion->completion;
}

void refuse_command(const char *word) {
    Suggestion suggestion = suggestion_begin(text_from_string(word));
    for (size_t index = 0; index < command_count; index++) {
        consider(&suggestion, text_from_string(commands[index]->name));
    }
    consider(&suggestion, TEXT("help"));
    Text best = best_of(&suggestion);
    if (best.bytes) {
        complain("there is no command \"%s\"; did you mean %.*s?", word, TEXT_ARGUMENTS(best));
    } else {
        complain("there is no command \"%s\"; see assay --help", word);
    }
}

void refuse_option(Text spelling, const Command *command) {
    size_t dashes = text_starts_with(spelling, TEXT("--")) ? 2 : 1;
    Suggestion suggestion = suggestion_begin(text_from(spelling, dashes));
    for (size_t index = 0; index < option_count; index++) {
        if (!command || (options[index].commands & command->bit)) {
            consider(&suggestion, text_from_string(options[index].name));
        }
    }
    Text best = best_of(&suggestion);
    if (best.bytes) {
        complain("there is no option %.*s; did you mean --%.*s?", TEXT_ARGUMENTS(spelling),
                 TEXT_ARGUMENTS(best));
    } else {
        complain("there is no option %.*s; see assay %s%s--help", TEXT_ARGUMENTS(spelling),
                 command ? command->name : "", command ? " " : "");
    }
}

void refuse_option_value(const Option *option, Text value) {
    Suggestion suggestion = suggestion_begin(value);
    const char *word = strchr(option->value_name, '|') ? option->value_name : "";
    while (*word) {
        size_t length = strcspn(word, "|");
        consider(&suggestion, (Text){word, length});
        word += length + (word[length] == '|');
    }
    Text best = best_of(&suggestion);
    if (best.bytes) {
        complain("--%s takes %s, not \"%.*s\"; did you mean %.*s?", option->name,
                 option->value_name, TEXT_ARGUMENTS(value), TEXT_ARGUMENTS(best));
    } else {
        complain("--%s takes %s, not \"%.*s\"", option->name, option->value_name,
                 TEXT_ARGUMENTS(value));
    }
}
