/* Reads a rule, and refuses one with a slip that would make it check nothing. */
#include "rules/rules.h"
#include "schema/reach.h"

static const char *const relation_names[RELATION_KINDS] = {"sum",   "product", "count",
                                                           "order", "unique",  "references"};

#define TOTALS (1u << RELATION_SUM | 1u << RELATION_PRODUCT | 1u << RELATION_COUNT)

/* The members that go with only some relations, which are given as bits. */
static const struct {
    const char *name;
    unsigned relations;
    bool is_needed;
} companions[] = {
    {"equals", TOTALS, true},
    {"tolerance", TOTALS, false},
    {"minus", 1u << RELATION_SUM, false},
    {"strict", 1u << RELATION_ORDER, false},
    {"among", 1u << RELATION_REFERENCES, true},
};

static Pointers read_pointers(const JsonValue *source, const char *name) {
    const JsonValue *given = json_get(source, name);
    return json_is(given, JSON_ARRAY) ? (Pointers){given + 1, given->length}
                                      : (Pointers){given, given ? 1 : 0};
}

static Status read_relation(FieldRule *rule, Schema *policy, const JsonValue *source) {
    size_t named = 0;
    for (Relation relation = RELATION_SUM; relation < RELATION_KINDS; relation++) {
        if (json_get(source, relation_names[relation])) {
            rule->relation = relation;
            named++;
        }
    }
    if (named != 1) {
        return schema_refuse(policy, source,
                             "a rule needs exactly one of sum, product, count, order, unique and "
                             "references");
    }
    const char *name = relation_names[rule->relation];
    rule->parts = read_pointers(source, name);
    for (size_t index = 0; index < COUNT_OF(companions); index++) {
        const JsonValue *given = json_get(source, companions[index].name);
        bool belongs = companions[index].relations & (1u << rule->relation);
        if (given ? !belongs : belongs && companions[index].is_needed) {
            return schema_refuse(policy, given ? given : source, "\"%s\" %s \"%s\"", name,
                                 given ? "does not go with" : "needs", companions[index].name);
        }
    }
    return STATUS_OK;
}

/* "/items" and its spelling with a last token "*" both mean the elements of that list. */
static Text read_each(Schema *policy, const JsonValue *each) {
    if (!each || text_ends_with(json_text(each), TEXT("/*"))) {
        return each ? json_text(each) : TEXT("");
    }
    Buffer joined = buffer_make(policy->arena.allocator);
    buffer_format(&joined, "%.*s/*", TEXT_ARGUMENTS(json_text(each)));
    Text pointer = joined.failed ? NO_TEXT : arena_copy_text(&policy->arena, buffer_text(&joined));
    buffer_free(&joined);
    return pointer;
}

static Status vet_pointer(const FieldRule *rule, Schema *policy, const JsonValue *pointer) {
    Buffer whole = buffer_make(policy->arena.allocator);
    buffer_append(&whole, rule->each);
    buffer_append(&whole, json_text(pointer));
    Status status = whole.failed ? STATUS_NO_MEMORY : STATUS_OK;
    if (status == STATUS_OK && !schema_can_have(rule->schema, buffer_text(&whole))) {
        status = schema_refuse(policy, pointer, "the schema has nothing at %.*s",
                               TEXT_ARGUMENTS(buffer_text(&whole)));
    }
    buffer_free(&whole);
    return status;
}

static Status vet_pointers(const FieldRule *rule, Schema *policy) {
    const Pointers lists[] = {rule->parts, rule->minus, rule->equals, rule->among};
    Status status = STATUS_OK;
    for (size_t list = 0; list < COUNT_OF(lists); list++) {
        for (size_t index = 0; index < lists[list].count && status == STATUS_OK; index++) {
            status = vet_pointer(rule, policy, &lists[list].items[index]);
        }
    }
    return status;
}

/* An optional pointer excuses a gap only in a pointer of the rule that it opens. */
static Status vet_optional(const FieldRule *rule, Schema *policy, const JsonValue *optional) {
    const Pointers lists[] = {rule->parts, rule->minus, rule->equals, rule->among};
    bool is_used = pointer_opens(json_text(optional), rule->each);
    for (size_t list = 0; list < COUNT_OF(lists); list++) {
        for (size_t index = 0; index < lists[list].count; index++) {
            is_used |= pointer_opens(json_text(optional), json_text(&lists[list].items[index]));
        }
    }
    return is_used ? STATUS_OK : schema_refuse(policy, optional, "the rule does not use this part");
}

static bool has_wildcard(const JsonValue *pointer) {
    return text_ends_with(json_text(pointer), TEXT("/*")) ||
           text_find(json_text(pointer), TEXT("/*/")) != TEXT_NOT_FOUND;
}

static Status vet_wildcards(const FieldRule *rule, Schema *policy) {
    if (rule->equals.count > 0 && has_wildcard(rule->equals.items)) {
        return schema_refuse(policy, rule->equals.items,
                             "a total is one value; for one in each element, use \"each\"");
    }
    bool compares_parts = rule->relation == RELATION_ORDER || rule->relation == RELATION_UNIQUE;
    if (compares_parts && rule->parts.count == 1 && !has_wildcard(rule->parts.items)) {
        return schema_refuse(policy, rule->parts.items,
                             "this is one value, with nothing to compare it to; * stands for "
                             "each element of a list");
    }
    return STATUS_OK;
}

Status rule_read(FieldRule *rule, Schema *policy, const JsonValue *source,
                 const SchemaNode *schema) {
    *rule = (FieldRule){.severity = SEVERITY_HIGH,
                        .tool = json_get(source, "tool"),
                        .schema = schema,
                        .each = read_each(policy, json_get(source, "each")),
                        .minus = read_pointers(source, "minus"),
                        .equals = read_pointers(source, "equals"),
                        .among = read_pointers(source, "among"),
                        .optional = read_pointers(source, "optional"),
                        .is_strict = json_is(json_get(source, "strict"), JSON_TRUE)};
    const JsonValue *severity = json_get(source, "severity");
    while (severity && !json_is_string(severity, severity_name(rule->severity))) {
        rule->severity--;
    }
    const JsonValue *tolerance = json_get(source, "tolerance");
    if (tolerance && (!amount_read(tolerance, &rule->tolerance) || rule->tolerance.is_negative)) {
        return schema_refuse(policy, tolerance, "a tolerance is a decimal that is not negative");
    }
    Status status = rule->each.bytes ? read_relation(rule, policy, source) : STATUS_NO_MEMORY;
    status = status == STATUS_OK ? vet_pointers(rule, policy) : status;
    for (size_t index = 0; index < rule->optional.count && status == STATUS_OK; index++) {
        status = vet_optional(rule, policy, &rule->optional.items[index]);
    }
    return status == STATUS_OK ? vet_wildcards(rule, policy) : status;
}
