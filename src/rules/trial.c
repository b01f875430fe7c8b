/* Follows a rule's pointers into a value. Each pointer leads to values, or to a finding that says
 * where it ended, unless the rule calls that part optional. So no part drops out unseen. */
#include "rules/trial.h"

#include "json/pointer.h"
#include "json/writer.h"

enum {
    EXCERPT_CHARACTERS = 40
};

/* One pointer being followed. */
typedef struct {
    Trial *trial;
    Text pointer;
    Buffer *found;
} Search;

bool trial_report(Trial *trial, const char *code, const JsonValue *at) {
    if (!finding_begin(trial->findings, LAYER_RULES, code, trial->rule->severity, at)) {
        return false;
    }
    finding_add_count(trial->findings, "rule", trial->rule->index);
    return true;
}

void trial_write_place(Trial *trial, const JsonValue *value) {
    FindingList *findings = trial->findings;
    buffer_append_string(&findings->message, value == findings->root ? "the top level" : "");
    path_index_append(&findings->paths, &findings->message, findings->root, value);
}

void trial_write_value(Trial *trial, const JsonValue *value) {
    json_write_excerpt(&trial->findings->message, value, EXCERPT_CHARACTERS);
}

void trial_write_pointers(Trial *trial, Pointers pointers) {
    for (size_t index = 0; index < pointers.count; index++) {
        buffer_append_string(&trial->findings->message, index > 0 ? ", " : "");
        buffer_append(&trial->findings->message, json_text(&pointers.items[index]));
    }
}

void trial_report_unreadable(Trial *trial, const JsonValue *value, const char *reason) {
    if (trial_report(trial, "unreadable_value", value)) {
        buffer_append_string(&trial->findings->message, "a rule can't be checked: ");
        trial_write_value(trial, value);
        buffer_format(&trial->findings->message, " %s", reason);
        finding_end(trial->findings);
    }
}

/* Whether the rule lets the search find nothing once it has only `rest` to go. That takes an
 * optional pointer that is the search's own or opens it, and that reaches as far as the gap. */
static bool is_optional(const Search *search, Text rest) {
    const FieldRule *rule = search->trial->rule;
    size_t reached = search->pointer.length - rest.length;
    for (size_t index = 0; index < rule->optional.count; index++) {
        Text given = json_text(&rule->optional.items[index]);
        if (given.length >= reached && pointer_opens(given, search->pointer)) {
            return true;
        }
    }
    return false;
}

/* `lacked` is the token that `at` has nothing for, or NO_TEXT if `at` is null. */
static void note_gap(const Search *search, const JsonValue *at, Text lacked, Text rest) {
    Trial *trial = search->trial;
    if (is_optional(search, rest)) {
        return;
    }
    trial->has_gap = true;
    if (trial_report(trial, "missing_value", at)) {
        Buffer *message = &trial->findings->message;
        buffer_format(message, "a rule needs %.*s, but ", TEXT_ARGUMENTS(search->pointer));
        if (lacked.bytes) {
            buffer_format(message, "there is no /%.*s here", TEXT_ARGUMENTS(lacked));
        } else {
            buffer_append_string(message, "this is null");
        }
        finding_end(trial->findings);
    }
}

static void follow(const Search *search, const JsonValue *value, Text rest) {
    Text token;
    if (json_is(value, JSON_NULL)) {
        note_gap(search, value, NO_TEXT, rest);
    } else if (!pointer_next_token(&rest, &token)) {
        const JsonValue **slot = BUFFER_PUSH(search->found, const JsonValue *);
        if (slot) {
            *slot = value;
        }
    } else if (!json_is(value, JSON_CONTAINER)) {
        search->trial->has_gap = true;
        trial_report_unreadable(search->trial, value, "is no list or object");
    } else if (!text_is(token, "*")) {
        const JsonValue *inner = pointer_step(value, token);
        if (inner) {
            follow(search, inner, rest);
        } else {
            note_gap(search, value, token, rest);
        }
    } else if (json_is(value, JSON_ARRAY)) {
        JSON_EACH_ITEM(item, value) {
            follow(search, item, rest);
        }
    } else {
        JSON_EACH_MEMBER(name, value) {
            follow(search, json_value_of(name), rest);
        }
    }
}

size_t trial_gather(Trial *trial, const JsonValue *base, Pointers pointers) {
    for (size_t index = 0; index < pointers.count; index++) {
        Text pointer = json_text(&pointers.items[index]);
        follow(&(Search){trial, pointer, &trial->values}, base, pointer);
    }
    return trial_count(trial);
}

bool rule_check(const FieldRule *rule, const JsonValue *value, Buffer *scratch,
                FindingList *findings) {
    static void (*const checks[RELATION_KINDS])(Trial *, const JsonValue *) = {
        [RELATION_SUM] = check_total,     [RELATION_PRODUCT] = check_total,
        [RELATION_COUNT] = check_total,   [RELATION_ORDER] = check_order,
        [RELATION_UNIQUE] = check_unique, [RELATION_REFERENCES] = check_references,
    };
    buffer_clear(scratch);
    Trial trial = {rule, findings, buffer_make(scratch->allocator), scratch, false};
    Buffer bases = buffer_make(scratch->allocator);
    follow(&(Search){&trial, rule->each, &bases}, value, rule->each);
    for (size_t index = 0; index < BUFFER_COUNT(&bases, const JsonValue *); index++) {
        trial.values.length = 0;
        trial.has_gap = false;
        checks[rule->relation](&trial, BUFFER_ITEMS(&bases, const JsonValue *)[index]);
    }
    bool failed = bases.failed || trial.values.failed || scratch->failed;
    buffer_free(&bases);
    buffer_free(&trial.values);
    return !failed;
}
