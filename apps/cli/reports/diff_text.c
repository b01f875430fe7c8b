/* Puts the answer of a diff into words. It reads the JSON, so that the two can't disagree. */
#include "cli/reports/diff_text.h"

#include "report/terminal.h"
#include "json/reader.h"
#include "json/writer.h"

enum {
    LEVELS_AROUND_A_WITNESS = 4,
    MOST_EXAMPLE_CHARACTERS = 200,
};

typedef struct {
    const char *name;
    const char *source; /* The schema whose values are asked about. */
    const char *target;
    DirectionChoice choice;
} DirectionWords;

static const DirectionWords directions[] = {
    {"backward", "old", "new", DIRECTION_BACKWARD},
    {"forward", "new", "old", DIRECTION_FORWARD},
};

static Text member_text(const JsonValue *object, const char *name) {
    const JsonValue *member = json_get(object, name);
    return json_is(member, JSON_STRING) ? json_text(member) : TEXT("");
}

/* What the line holds from `start` on may be the user's. */
static void end_line(Buffer *out, size_t start) {
    terminal_escape_from(out, start);
    buffer_append_byte(out, '\n');
}

static void write_place(Buffer *out, const JsonValue *entry, const char *label) {
    size_t start = out->length;
    Text tool = member_text(entry, "tool");
    Text place = member_text(entry, "instance_location");
    Text keyword = member_text(entry, "keyword_location");
    buffer_format(out, "  %s%.*s%s", label, TEXT_ARGUMENTS(tool), tool.length > 0 ? ": " : "");
    buffer_append(out, place.length > 0 ? place : TEXT("(root)"));
    buffer_append_string(out, ": ");
    buffer_append(out, member_text(entry, "message"));
    if (keyword.length > 0) {
        buffer_format(out, "  [%.*s]", TEXT_ARGUMENTS(keyword));
    }
    end_line(out, start);
}

static void write_witness(Buffer *out, const JsonValue *witness, bool is_verbose) {
    write_place(out, witness, "");
    size_t start = out->length;
    bool is_undeclared = json_is(json_get(witness, "undeclared"), JSON_TRUE);
    buffer_format(out, "    example%s: ", is_undeclared ? ", with an undeclared member" : "");
    json_write_excerpt(out, json_get(witness, "value"),
                       is_verbose ? SIZE_MAX : MOST_EXAMPLE_CHARACTERS);
    end_line(out, start);
}

static void write_details(Buffer *out, const JsonValue *direction, bool is_verbose) {
    bool has_undeclared = false;
    JSON_EACH_ITEM(witness, json_get(direction, "witnesses")) {
        write_witness(out, witness, is_verbose);
        has_undeclared |= json_is(json_get(witness, "undeclared"), JSON_TRUE);
    }
    JSON_EACH_ITEM(doubt, json_get(direction, "unknown")) {
        write_place(out, doubt, "unknown: ");
    }
    if (has_undeclared) {
        buffer_append_string(out, "  If producers write only declared members, say so with "
                                  "--declared-only.\n");
    }
}

static void write_verdict(Buffer *out, Text verdict, const DirectionWords *words) {
    const char *claim = "it is not proved that each";
    const char *verb = "fits";
    if (text_is(verdict, "compatible")) {
        claim = "each";
    } else if (text_is(verdict, "breaking")) {
        claim = "some";
        verb = "breaks";
    }
    buffer_format(out, "%s: %.*s (%s value of the %s schema %s the %s)\n", words->name,
                  TEXT_ARGUMENTS(verdict), claim, words->source, verb, words->target);
}

void write_diff_text(Buffer *out, Text answer, const Settings *settings) {
    uint32_t depth = settings_limits(settings)->depth + LEVELS_AROUND_A_WITNESS;
    JsonReader reader = json_reader_make(&system_allocator, cpu_features(), depth);
    JsonDocument document;
    JsonError error;
    out->failed |= json_read(&reader, answer, &document, &error) != STATUS_OK;
    for (size_t index = 0; index < COUNT_OF(directions) && !out->failed; index++) {
        const DirectionWords *words = &directions[index];
        const JsonValue *direction = json_get(document.root, words->name);
        write_verdict(out, member_text(direction, "verdict"), words);
        bool is_asked =
            settings->direction == words->choice || settings->direction == DIRECTION_BOTH;
        if (is_asked || settings->report.is_verbose) {
            write_details(out, direction, settings->report.is_verbose);
        }
    }
    json_reader_free(&reader);
}
