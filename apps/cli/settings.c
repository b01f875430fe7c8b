/* Reads the program's arguments by the tables of commands and options. */
#include "cli/settings.h"

#include <stdlib.h>
#include <unistd.h>

#include "cli/commands.h"
#include "cli/options.h"
#include "cli/suggest.h"
#include "host/platform/platform.h"

typedef struct {
    Settings *settings;
    char **next;
    char **end;
    Buffer used;   /* const Option *; the command that must take them may be named later. */
    Buffer inputs; /* const char *; folders are listed once the schema and the policy are known. */
} Parser;

/* `attached` is a value from the same argument, or NULL. */
static bool take_option(Parser *parser, const Option *option, const char *attached) {
    const char *value = attached;
    if (!option->value_name && attached) {
        complain("--%s takes no value", option->name);
        return false;
    }
    if (option->value_name && !attached) {
        if (parser->next == parser->end) {
            complain("--%s needs a value: %s", option->name, option->value_name);
            return false;
        }
        value = *parser->next++;
    }
    buffer_append(&parser->used, (Text){(const char *)&option, sizeof(const Option *)});
    return option->apply(parser->settings, option, value);
}

static bool take_long_option(Parser *parser, const char *argument) {
    const char *name = argument + 2;
    size_t length = strcspn(name, "=");
    const Option *option = option_by_name((Text){name, length});
    if (!option) {
        refuse_option((Text){argument, length + 2}, parser->settings->command);
        return false;
    }
    return take_option(parser, option, name[length] == '=' ? name + length + 1 : NULL);
}

/* Letters may be joined, and the last may carry its value: -vj4. */
static bool take_short_options(Parser *parser, const char *argument) {
    for (const char *letter = argument + 1; *letter; letter++) {
        const Option *option = option_by_letter(*letter);
        if (!option) {
            refuse_option(text_from_string(argument), parser->settings->command);
            return false;
        }
        if (option->value_name && letter[1]) {
            return take_option(parser, option, letter + (letter[1] == '=' ? 2 : 1));
        }
        if (!take_option(parser, option, NULL)) {
            return false;
        }
    }
    return true;
}

static void add_input(Parser *parser, const char *name) {
    const char **slot = BUFFER_PUSH(&parser->inputs, const char *);
    if (slot) {
        *slot = name;
    }
}

static bool take_word(Parser *parser, const char *word) {
    Settings *settings = parser->settings;
    if (settings->command == &command_proxy) {
        settings->server_arguments = parser->next - 1;
        parser->next = parser->end;
    } else if (settings->command) {
        if (settings->command->subject && !settings->subject) {
            settings->subject = word;
        } else {
            add_input(parser, word);
        }
    } else if (strcmp(word, "help") == 0) {
        settings->wants_help = true;
    } else {
        settings->command = command_by_name(word);
        if (!settings->command) {
            refuse_command(word);
            return false;
        }
    }
    return true;
}

static bool take_arguments(Parser *parser) {
    bool takes_options = true;
    bool is_sound = true;
    while (is_sound && parser->next != parser->end) {
        const char *argument = *parser->next++;
        if (!takes_options || argument[0] != '-' || argument[1] == '\0') {
            is_sound = take_word(parser, argument);
        } else if (strcmp(argument, "--") == 0) {
            takes_options = false;
        } else if (argument[1] == '-') {
            is_sound = take_long_option(parser, argument);
        } else {
            is_sound = take_short_options(parser, argument);
        }
    }
    return is_sound;
}

/* With --schema-at the only schema that can be given is true, so any other word is an input. */
static void imply_schema(Parser *parser) {
    Settings *settings = parser->settings;
    const char *first = settings->subject;
    if (!settings->reading.schema_at.bytes || (first && strcmp(first, "true") == 0)) {
        return;
    }
    settings->subject = "true";
    if (first && BUFFER_PUSH(&parser->inputs, const char *)) {
        const char **inputs = BUFFER_ITEMS(&parser->inputs, const char *);
        for (size_t index = BUFFER_COUNT(&parser->inputs, const char *) - 1; index > 0; index--) {
            inputs[index] = inputs[index - 1];
        }
        inputs[0] = first;
    }
}

static bool suits_live(const Settings *settings) {
    bool tunes_live =
        settings->has_untagged_reasoning || settings->allows_runaway || settings->runaway_bytes > 0;
    bool splits_input = settings->reading.at.bytes || settings->reading.id.bytes ||
                        settings->input_format != INPUT_AUTO;
    if (tunes_live && !settings->is_live) {
        complain("--untagged-reasoning, --runaway-bytes and --allow-runaway need --live");
        return false;
    }
    if (settings->is_live && settings->reading.schema_at.bytes) {
        complain("--schema-at can't go with --live");
        return false;
    }
    if (settings->is_live && splits_input) {
        complain("--live reads one reply, so it can't go with --at, --id or --input-format");
        return false;
    }
    return true;
}

static bool suits_context(const Settings *settings) {
    if (settings->reading.context_at.bytes && (settings->context_path || settings->is_live)) {
        complain("--context-at can't go with %s", settings->is_live ? "--live" : "--context");
        return false;
    }
    return true;
}

static bool suits_table(const Settings *settings) {
    if (settings->reading.group_by.bytes && settings->is_live) {
        complain("--live reads one reply, so it can't go with --group-by");
        return false;
    }
    if (settings->fails_on_regression && settings->command->bit != COMMAND_COMPARE) {
        complain("--fail-on regression needs runs to pair, so it is only for compare");
        return false;
    }
    return true;
}

static bool suits_command(const Parser *parser) {
    const Command *command = parser->settings->command;
    for (size_t index = 0; index < BUFFER_COUNT(&parser->used, const Option *); index++) {
        const Option *option = BUFFER_ITEMS(&parser->used, const Option *)[index];
        if (!(option->commands & command->bit)) {
            complain("%s does not take --%s; see assay %s --help", command->name, option->name,
                     command->name);
            return false;
        }
    }
    if (parser->settings->fails_fast && parser->settings->min_pass_rate.given.bytes) {
        complain("--min-pass-rate needs the whole batch, so it can't go with --fail-fast");
        return false;
    }
    if (!suits_live(parser->settings) || !suits_context(parser->settings) ||
        !suits_table(parser->settings)) {
        return false;
    }
    if (command->subject && !parser->settings->subject) {
        complain("%s is missing; usage: assay %s %s", command->subject, command->name,
                 command->arguments);
        return false;
    }
    if (command == &command_proxy && !parser->settings->server_arguments) {
        complain("the server is missing; usage: assay proxy %s", command->arguments);
        return false;
    }
    const Buffer *inputs = &parser->inputs;
    if (!(command->bit & (RECORD_COMMANDS | COMMAND_SCAN)) &&
        BUFFER_COUNT(inputs, const char *) > command->most_inputs) {
        complain("\"%s\" is one argument too many; usage: assay %s %s",
                 BUFFER_ITEMS(inputs, const char *)[command->most_inputs], command->name,
                 command->arguments);
        return false;
    }
    return true;
}

/* Only validate takes its inputs and its schema as they are. */
static void apply_command_defaults(Settings *settings) {
    bool is_gate = settings->command->bit != COMMAND_VALIDATE;
    settings->contract.is_for_check = is_gate;
    settings->contract.grounded = BUFFER_ITEMS(&settings->grounded, Text);
    settings->contract.grounded_count = BUFFER_COUNT(&settings->grounded, Text);
    /* Receipts must go somewhere. */
    settings->is_json |= settings->sign_path && !settings->passed_path;
    settings->reading.is_value_unused = !is_gate && !settings->report.with_value &&
                                        !settings->passed_path &&
                                        settings->output_format <= OUTPUT_FLAG;
    settings->reading.is_shown_as_text = settings->command->bit == COMMAND_CHECK &&
                                         !settings->is_json && !settings->sign_path &&
                                         !settings->html_path;
    if (is_gate && !settings->has_envelope_choice) {
        settings->reading.envelope = ENVELOPE_AUTO;
    }
}

static bool wants_color(ColorChoice choice) {
    if (choice != COLOR_AUTO) {
        return choice == COLOR_ALWAYS;
    }
    const char *no_color = getenv("NO_COLOR");
    const char *terminal = getenv("TERM");
    bool is_refused = (no_color && *no_color) || (terminal && strcmp(terminal, "dumb") == 0);
    return !is_refused && is_terminal(STDOUT_FILENO);
}

/* False if memory ran out. */
static bool list_inputs(Parser *parser) {
    Settings *settings = parser->settings;
    settings->has_named_inputs = parser->inputs.length > 0;
    if (!settings->has_named_inputs) {
        add_input(parser, "-");
    }
    OwnFiles own = {.schema = settings->subject,
                    .policy = settings->policy_path,
                    .context = settings->context_path};
    bool is_complete = !parser->inputs.failed;
    for (size_t index = 0; index < BUFFER_COUNT(&parser->inputs, const char *); index++) {
        const char *name = BUFFER_ITEMS(&parser->inputs, const char *)[index];
        is_complete = is_complete && input_list_add(&settings->inputs, name, own);
    }
    return is_complete;
}

bool settings_parse(Settings *settings, int count, char **arguments) {
    *settings = (Settings){.arguments = arguments,
                           .inputs = input_list_make(),
                           .key_paths = buffer_make(&system_allocator),
                           .ignored = buffer_make(&system_allocator),
                           .grounded = buffer_make(&system_allocator),
                           .context = buffer_make(&system_allocator),
                           .resolutions = buffer_make(&system_allocator),
                           .contract = contract_default_options()};
    settings->contract.schema.limits.surface = SURFACE_COMMAND;
    Parser parser = {settings, arguments, arguments + count, buffer_make(&system_allocator),
                     buffer_make(&system_allocator)};
    bool is_sound = take_arguments(&parser);
    if (is_sound && settings->command && !settings->wants_help && !settings->wants_version) {
        imply_schema(&parser);
        is_sound = suits_command(&parser);
        apply_command_defaults(settings);
    }
    if (parser.used.failed || !list_inputs(&parser) || settings->resolutions.failed ||
        settings->grounded.failed) {
        complain("out of memory");
        is_sound = false;
    }
    settings->report.has_color = wants_color(settings->color);
    buffer_free(&parser.used);
    buffer_free(&parser.inputs);
    return is_sound;
}

void settings_free(Settings *settings) {
    input_list_free(&settings->inputs);
    buffer_free(&settings->key_paths);
    buffer_free(&settings->ignored);
    buffer_free(&settings->grounded);
    buffer_free(&settings->context);
    buffer_free(&settings->resolutions);
}
