/* The message for each keyword that can fail. */
#include "finding/phrases.h"

enum {
    MOST_NAMES_COMPARED = 1000
};

static void say_value_set(Wording *wording) {
    const TraceUnit *fault = wording->fault;
    Choices choices = choices_begin(fault->value);
    bool is_enum = fault->keyword == KEYWORD_ENUM || !fault->node->constant;
    choices_add(&choices, is_enum ? fault->node->enumeration : fault->node->constant);
    phrase_choices(wording, &choices);
}

/* If the schema lists the allowed values, naming them helps more than naming their type. */
static void say_type(Wording *wording) {
    const SchemaNode *node = wording->fault->node;
    const ValueSet *values = node->constant ? node->constant : node->enumeration;
    if (values && !(wording->fault->value->tag & values->types)) {
        say_value_set(wording);
        return;
    }
    buffer_append_string(wording->message, "expected ");
    phrase_types(wording->message, node->types);
    phrase_got_type(wording, node->types);
}

static void say_expected_got(Wording *wording, const char *relation, const JsonValue *expected) {
    buffer_format(wording->message, "expected %s ", relation);
    phrase_value(wording->message, expected);
    buffer_append_string(wording->message, ", got ");
    phrase_value(wording->message, wording->fault->value);
}

static void say_bound(Wording *wording) {
    static const char *const relations[2][2] = {{"at least", "more than"},
                                                {"at most", "less than"}};
    const NumberBound *bound = wording->fault->node->number->bounds;
    while (bound->keyword != wording->fault->keyword) {
        bound++;
    }
    say_expected_got(wording, relations[bound->is_upper][bound->is_exclusive], bound->limit);
}

static void say_multiple(Wording *wording) {
    say_expected_got(wording, "a multiple of", wording->fault->subject);
}

static void say_pattern(Wording *wording) {
    say_expected_got(wording, "text that matches", wording->fault->node->string->pattern.text);
}

static void say_format(Wording *wording) {
    buffer_format(wording->message, "expected %s, got ",
                  wording->fault->node->string->format->expectation);
    phrase_value(wording->message, wording->fault->value);
}

static void say_count_of(Wording *wording, const char *noun) {
    uint32_t count = wording->fault->numbers[0];
    uint32_t limit = wording->fault->numbers[1];
    buffer_format(wording->message, "expected at %s %u %s%s", count > limit ? "most" : "least",
                  limit, noun, limit == 1 ? "" : "s");
}

static void say_count(Wording *wording) {
    const JsonValue *value = wording->fault->value;
    if (json_is(value, JSON_STRING)) {
        say_count_of(wording, "character");
    } else {
        say_count_of(wording, json_is(value, JSON_ARRAY) ? "item" : "member");
    }
    buffer_format(wording->message, ", got %u", wording->fault->numbers[0]);
}

static void say_contains(Wording *wording) {
    say_count_of(wording, "item");
    buffer_append_string(wording->message, " fitting ");
    phrase_value(wording->message, wording->fault->node->array->contains->source);
    buffer_format(wording->message, ", got %u", wording->fault->numbers[0]);
}

static void say_unique(Wording *wording) {
    buffer_format(wording->message, "expected unique items, but items %u and %u are both ",
                  wording->fault->numbers[0], wording->fault->numbers[1]);
    phrase_value(wording->message, json_item(wording->fault->value, wording->fault->numbers[0]));
}

static void say_required(Wording *wording) {
    const TraceUnit *fault = wording->fault;
    buffer_append_string(wording->message, "missing the required member ");
    phrase_value(wording->message, fault->subject);
    if (fault->value->length > MOST_NAMES_COMPARED) {
        return;
    }
    const JsonValue *stray = NULL;
    NearName near = near_name_begin(json_text(fault->subject));
    JSON_EACH_MEMBER(name, fault->value) {
        if (!name_table_find(&fault->node->object->names, name) &&
            near_name_consider(&near, json_text(name))) {
            stray = name;
        }
    }
    if (stray) {
        buffer_append_string(wording->message, "; is ");
        phrase_value(wording->message, stray);
        buffer_append_string(wording->message, " meant for it?");
    }
}

static void say_dependency(Wording *wording) {
    buffer_append_string(wording->message, "missing the member ");
    phrase_value(wording->message, wording->fault->subject);
    buffer_append_string(wording->message, ", which is required along with ");
    phrase_value(wording->message, wording->fault->cause);
}

static void say_not(Wording *wording) {
    buffer_append_string(wording->message, "expected a value that does not fit ");
    phrase_value(wording->message, wording->fault->node->in_place->negated->shortcut->source);
    buffer_append_string(wording->message, ", got ");
    phrase_value(wording->message, wording->fault->value);
}

/* The constants of a branch, or of its tag; NULL if it has none. */
static const ValueSet *branch_values(const Branch *branch, bool of_tag) {
    const SchemaNode *node = branch->schema->shortcut;
    if (of_tag) {
        return branch->tag_values;
    }
    return node->constant ? node->constant : node->enumeration;
}

/* Lists the constants, if those are all that the branches of the value's type allow. */
static bool say_constants(Wording *wording, const Union *choice) {
    const TraceUnit *fault = wording->fault;
    Choices choices = choices_begin(fault->subject ? fault->subject : fault->value);
    for (uint32_t index = 0; index < choice->count; index++) {
        const Branch *branch = &choice->branches[index];
        const ValueSet *values = branch_values(branch, fault->subject);
        unsigned rivals = fault->subject ? 0 : JSON_ANY & ~JSON_NULL;
        if (values) {
            choices_add(&choices, values);
        } else if (branch->schema->admits & rivals) {
            return false;
        }
    }
    if (choices.count > 0) {
        phrase_choices(wording, &choices);
    }
    return choices.count > 0;
}

static void say_union(Wording *wording) {
    const TraceUnit *fault = wording->fault;
    const InPlaceRules *rules = fault->node->in_place;
    const Union *choice = fault->keyword == KEYWORD_ANY_OF ? &rules->any_of : &rules->one_of;
    if (fault->numbers[0] > 1) {
        buffer_format(
            wording->message,
            "expected a value that fits exactly one of the %u alternatives, but it fits %u",
            choice->count, fault->numbers[0]);
        return;
    }
    if (say_constants(wording, choice)) {
        return;
    }
    unsigned types = 0;
    for (uint32_t index = 0; index < choice->count; index++) {
        const SchemaNode *node = choice->branches[index].schema->shortcut;
        types |= node->admits & node->types;
    }
    if (types && !(fault->value->tag & types)) {
        buffer_append_string(wording->message, "expected ");
        phrase_types(wording->message, types);
        phrase_got_type(wording, types);
    } else {
        buffer_format(wording->message, "fits none of the %u alternatives", choice->count);
        wording->is_vague = true;
    }
}

static void say_unexpected_member(Wording *wording) {
    const JsonValue *name = wording->applied->subject;
    const JsonValue *properties = wording->parent->node->object->properties;
    buffer_append_string(wording->message, "the member ");
    phrase_value(wording->message, name);
    buffer_append_string(wording->message, " is not allowed");
    if (!properties || wording->parent->value->length > MOST_NAMES_COMPARED ||
        wording->applied->keyword == KEYWORD_PROPERTIES) {
        return;
    }
    NearName near = near_name_begin(json_text(name));
    JSON_EACH_MEMBER(known, properties) {
        NearName nearer = near;
        if (near_name_consider(&nearer, json_text(known)) &&
            !json_find_name(wording->parent->value, known)) {
            near = nearer;
        }
    }
    phrase_suggestion(wording, near.best);
}

static void say_false(Wording *wording) {
    const TraceUnit *applied = wording->applied;
    if (applied->subject) {
        say_unexpected_member(wording);
    } else if (keyword_table[applied->keyword].group == GROUP_ARRAY) {
        buffer_format(wording->message, "no item is allowed at index %u, got ",
                      applied->numbers[0]);
        phrase_value(wording->message, applied->value);
    } else {
        buffer_append_string(wording->message, "the schema allows no value here");
    }
}

static void (*const message_writers[KEYWORD_COUNT])(Wording *wording) = {
    [KEYWORD_NONE] = say_false,
    [KEYWORD_TYPE] = say_type,
    [KEYWORD_ENUM] = say_value_set,
    [KEYWORD_CONST] = say_value_set,
    [KEYWORD_MINIMUM] = say_bound,
    [KEYWORD_MAXIMUM] = say_bound,
    [KEYWORD_EXCLUSIVE_MINIMUM] = say_bound,
    [KEYWORD_EXCLUSIVE_MAXIMUM] = say_bound,
    [KEYWORD_MULTIPLE_OF] = say_multiple,
    [KEYWORD_MIN_LENGTH] = say_count,
    [KEYWORD_MAX_LENGTH] = say_count,
    [KEYWORD_PATTERN] = say_pattern,
    [KEYWORD_FORMAT] = say_format,
    [KEYWORD_MIN_ITEMS] = say_count,
    [KEYWORD_MAX_ITEMS] = say_count,
    [KEYWORD_UNIQUE_ITEMS] = say_unique,
    [KEYWORD_CONTAINS] = say_contains,
    [KEYWORD_MIN_CONTAINS] = say_contains,
    [KEYWORD_MAX_CONTAINS] = say_contains,
    [KEYWORD_MIN_PROPERTIES] = say_count,
    [KEYWORD_MAX_PROPERTIES] = say_count,
    [KEYWORD_REQUIRED] = say_required,
    [KEYWORD_DEPENDENT_REQUIRED] = say_dependency,
    [KEYWORD_DEPENDENCIES] = say_dependency,
    [KEYWORD_ANY_OF] = say_union,
    [KEYWORD_ONE_OF] = say_union,
    [KEYWORD_NOT] = say_not,
};

void wording_write(Wording *wording) {
    message_writers[wording->fault->keyword](wording);
}

Keyword wording_keyword(const Wording *wording) {
    Keyword keyword = wording->fault->keyword;
    return keyword == KEYWORD_NONE ? wording->applied->keyword : keyword;
}
