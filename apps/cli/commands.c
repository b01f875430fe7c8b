/* The commands, in the order in which help lists them. */
#include "cli/commands.h"

const Command *const commands[] = {
    &command_check,   &command_validate, &command_compare, &command_scan,
    &command_canon,   &command_hash,     &command_cases,   &command_lint,
    &command_convert, &command_diff,     &command_tool,    &command_keygen,
    &command_verify,  &command_serve,    &command_mcp,     &command_proxy,
};

const size_t command_count = COUNT_OF(commands);

const Command *command_by_name(const char *name) {
    for (size_t index = 0; index < command_count; index++) {
        if (strcmp(commands[index]->name, name) == 0) {
            return commands[index];
        }
    }
    return NULL;
}
