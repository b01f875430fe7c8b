/* The table of commands. Each is defined in its own file, commands/NAME.c. */
#ifndef ASSAY_CLI_COMMANDS_H
#define ASSAY_CLI_COMMANDS_H

#include "cli/console.h"
#include "cli/settings.h"

typedef enum {
    COMMAND_CHECK = 1 << 0,
    COMMAND_VALIDATE = 1 << 1,
    COMMAND_CANON = 1 << 2,
    COMMAND_HASH = 1 << 3,
    COMMAND_COMPARE = 1 << 4,
    COMMAND_CASES = 1 << 5,
    COMMAND_TOOL = 1 << 6,
    COMMAND_KEYGEN = 1 << 7,
    COMMAND_VERIFY = 1 << 8,
    COMMAND_SERVE = 1 << 9,
    COMMAND_MCP = 1 << 10,
    COMMAND_PROXY = 1 << 11,
    COMMAND_SCAN = 1 << 12,
    COMMAND_LINT = 1 << 13,
    COMMAND_DIFF = 1 << 14,
    COMMAND_CONVERT = 1 << 15,

    SERVICES = COMMAND_SERVE | COMMAND_MCP,
    SERVICES_AND_PROXY = SERVICES | COMMAND_PROXY,

    JUDGING_COMMANDS = COMMAND_CHECK | COMMAND_VALIDATE | COMMAND_COMPARE,
    /* Those that find outputs in records, those that compile a schema, and those that read inputs.
     */
    FINDING_COMMANDS = JUDGING_COMMANDS | COMMAND_VERIFY,
    SCHEMA_COMMANDS = JUDGING_COMMANDS | COMMAND_CASES,
    RECORD_COMMANDS = FINDING_COMMANDS | COMMAND_CANON | COMMAND_HASH,
    ALL_COMMANDS = 0xFFFF,
} CommandBit;

typedef struct Command {
    const char *name;
    CommandBit bit;
    const char *subject;   /* What its first argument is, if that is no input: "the schema". */
    size_t most_inputs;    /* For a command that reads no records. */
    const char *arguments; /* For the line of usage. */
    const char *summary;
    const char *examples; /* Whole lines, indented. */
    ExitStatus (*run)(const Settings *settings);
} Command;

extern const Command command_check;
extern const Command command_validate;
extern const Command command_compare;
extern const Command command_scan;
extern const Command command_canon;
extern const Command command_hash;
extern const Command command_cases;
extern const Command command_lint;
extern const Command command_convert;
extern const Command command_diff;
extern const Command command_tool;
extern const Command command_keygen;
extern const Command command_verify;
extern const Command command_serve;
extern const Command command_mcp;
extern const Command command_proxy;

extern const Command *const commands[];
extern const size_t command_count;

/* NULL if there is none. */
const Command *command_by_name(const char *name);

#endif
