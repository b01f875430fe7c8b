/* Writes help from the tables of commands and options. */
#include "cli/help.h"

#include "cli/options.h"

enum {
    COMMAND_COLUMN = 12,
    OPTION_COLUMN = 30
};

/* Moves to a column of the line that began at `start`, or of the next if that one is too long. */
static void move_to_column(Buffer *out, size_t start, size_t column) {
    size_t width = out->length - start;
    if (width + 2 > column) {
        buffer_append_byte(out, '\n');
        width = 0;
    }
    for (; width < column; width++) {
        buffer_append_byte(out, ' ');
    }
}

static void write_option(Buffer *out, const Option *option) {
    size_t start = out->length;
    buffer_append_string(out, "  ");
    if (option->letter) {
        buffer_format(out, "-%c, ", option->letter);
    }
    buffer_format(out, "--%s", option->name);
    if (option->value_name) {
        buffer_format(out, " %s", option->value_name);
    }
    move_to_column(out, start, OPTION_COLUMN);
    buffer_format(out, "%s\n", option->help);
}

static void write_overview(Buffer *out) {
    buffer_append_string(out, "assay: a deterministic gate for the JSON that language models "
                              "produce\n\nUsage: assay COMMAND [OPTION...] [SCHEMA] [INPUT...]\n\n"
                              "Commands:\n");
    for (size_t index = 0; index < command_count; index++) {
        size_t start = out->length;
        buffer_format(out, "  %s", commands[index]->name);
        move_to_column(out, start, COMMAND_COLUMN);
        buffer_format(out, "%s\n", commands[index]->summary);
    }
    buffer_append_string(out, "\nExamples:\n"
                              "  assay check schema.json replies.jsonl\n"
                              "  assay check schema.json log.jsonl --at /response --id /id --json\n"
                              "  assay compare schema.json monday.jsonl tuesday.jsonl --id /id\n"
                              "  assay cases schema.json\n");
}

static void write_options(Buffer *out, const Command *command) {
    buffer_append_string(out, "\nOptions:\n");
    for (size_t index = 0; index < option_count; index++) {
        if (options[index].commands & command->bit) {
            write_option(out, &options[index]);
        }
    }
}

void help_write(Buffer *out, const Command *command) {
    unsigned shown = command ? command->bit : ALL_COMMANDS;
    if (command) {
        buffer_format(out, "Usage: assay %s [OPTION...] %s\n\n%s.\n\nExamples:\n%s", command->name,
                      command->arguments, command->summary, command->examples);
    } else {
        write_overview(out);
    }
    buffer_append_byte(out, '\n');
    if (shown & SCHEMA_COMMANDS) {
        buffer_append_string(out,
                             "SCHEMA is a file, with an optional #/pointer, or inline JSON.\n");
    }
    if (shown & RECORD_COMMANDS) {
        buffer_append_string(out, "An INPUT is a file or -; with none, standard input is read.\n");
    }
    if (command) {
        write_options(out, command);
    } else {
        buffer_append_string(out, "assay COMMAND --help shows a command's options, and assay "
                                  "--version the version.\n");
    }
    buffer_append_string(out, "\nExit status:\n"
                              "  0  nothing failed\n"
                              "  1  a record failed or was refused\n"
                              "  2  wrong usage, unreadable input, a failed write or no record\n"
                              "  3  the schema or the policy can't be used\n");
}
