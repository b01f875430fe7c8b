/* Holds a policy to its published schema, and reads it. A slip in a policy would let things
 * through, so whatever is only a warning in a schema is an error here. */
#include "gate/policy.h"

#include "gate/first_fault.h"
#include "json/pointer.h"
#include "json/writer.h"

static const char policy_schema[] = {
#include "schemas/policy.json.inc"
};

/* Each rule's schema is a document of its own, so that "#" and "$id" mean what they seem to. */
typedef struct RuleSchema {
    Schema schema;
    struct RuleSchema *next;
} RuleSchema;

static Status compile_alone(Schema *schema, const Schema *like, Text text,
                            const SchemaNode **root) {
    Status status = schema_open(schema, like->arena.allocator, text, &like->options);
    return status == STATUS_OK
               ? schema_compile(schema, schema_text_root(schema), DIALECT_UNSTATED, root)
               : status;
}

static Status check_shape(Schema *document) {
    const Allocator *allocator = document->arena.allocator;
    Schema like = {.arena = arena_make(allocator), .options.limits = DEFAULT_LIMITS};
    Schema schema;
    const SchemaNode *root = NULL;
    const JsonValue *place = NULL;
    Buffer message = buffer_make(allocator);
    Status status =
        compile_alone(&schema, &like, (Text){policy_schema, sizeof policy_schema}, &root);
    status = status == STATUS_OK ? first_fault(root, &document->documents->json, &place, &message)
                                 : status;
    if (place && status == STATUS_INVALID) {
        status = schema_refuse(document, place, "%.*s", TEXT_ARGUMENTS(buffer_text(&message)));
    }
    buffer_free(&message);
    schema_free(&schema);
    return status;
}

static size_t length_of(const JsonValue *list) {
    return list ? list->length : 0;
}

/* A lack of memory shows in the arena, here and below. */
static PhraseList read_phrases(Arena *arena, const JsonValue *list) {
    Text *phrases = ARENA_ARRAY(arena, Text, length_of(list) + 1);
    size_t count = 0;
    for (; phrases && count < length_of(list); count++) {
        Text given = json_text(&list[1 + count]);
        char *lower = arena_allocate(arena, given.length, 1);
        for (size_t offset = 0; lower && offset < given.length; offset++) {
            lower[offset] = ascii_to_lower(given.bytes[offset]);
        }
        phrases[count] = (Text){lower, given.length};
    }
    return (PhraseList){phrases, count};
}

static void read_signals(Policy *policy, const JsonValue *list) {
    SignalRule *rules =
        list ? ARENA_ARRAY(&policy->document.arena, SignalRule, list->length + 1) : NULL;
    if (!rules) {
        return;
    }
    policy->signals = rules;
    JSON_EACH_ITEM(item, list) {
        const JsonValue *at = json_get(item, "at");
        SignalRule rule = {json_text(json_get(item, "code")), at ? json_text(at) : TEXT(""),
                           SEVERITY_OFF};
        while (!json_is_string(json_get(item, "severity"), severity_name(rule.severity))) {
            rule.severity++;
        }
        rules[policy->signal_count++] = rule;
    }
}

/* Places within a rule's own schema are the same places within the policy. */
static Status refuse_within(Policy *policy, const JsonValue *arguments, Text pointer,
                            const char *message) {
    const JsonValue *place = pointer_follow(arguments, pointer);
    return schema_refuse(&policy->document, place ? place : arguments, "%s", message);
}

static Status vet_arguments(Policy *policy, const JsonValue *source, const SchemaNode *root,
                            Permission permission) {
    if (json_is(source, JSON_OBJECT) && source->length > 0 && root->settled == JSON_ANY) {
        return schema_refuse(
            &policy->document, source,
            "this schema constrains nothing; members belong within \"properties\"");
    }
    if (permission != PERMISSION_ALLOW) {
        return STATUS_OK;
    }
    PermissionHole hole;
    Status status = permissions_find_hole(policy->document.arena.allocator, root, &hole);
    if (status != STATUS_OK || !hole.node) {
        return status;
    }
    bool is_own = hole.node->resource->document == root->resource->document;
    return schema_refuse(&policy->document,
                         source + (is_own ? hole.node->source - root->source : 0), "%s",
                         hole.reason);
}

static Status compile_arguments(Policy *policy, const JsonValue *source, Permission permission,
                                const SchemaNode **root) {
    Buffer text = buffer_make(policy->document.arena.allocator);
    json_write_value(&text, source);
    RuleSchema *own = text.failed ? NULL : ARENA_NEW(&policy->document.arena, RuleSchema);
    Status status = STATUS_NO_MEMORY;
    if (own) {
        own->next = policy->rule_schemas;
        policy->rule_schemas = own;
        status = compile_alone(&own->schema, &policy->document, buffer_text(&text), root);
    }
    buffer_free(&text);
    if (status == STATUS_NO_MEMORY) {
        return status;
    }
    const SchemaNote *note = status == STATUS_OK ? own->schema.warnings : own->schema.error;
    return note ? refuse_within(policy, source, note->pointer, note->message.bytes)
                : vet_arguments(policy, source, *root, permission);
}

static Status read_rules(Policy *policy, Permission permission, const JsonValue *list) {
    PermissionRule *rules = ARENA_ARRAY(&policy->document.arena, PermissionRule, list->length + 1);
    Status status = rules ? STATUS_OK : STATUS_NO_MEMORY;
    policy->permissions.rules[permission] = rules;
    JSON_EACH_ITEM(item, list) {
        if (status != STATUS_OK) {
            break;
        }
        PermissionRule *rule = &rules[policy->permissions.counts[permission]++];
        const JsonValue *arguments = json_get(item, "arguments");
        rule->tool = json_text(json_get(item, "tool"));
        status =
            arguments ? compile_arguments(policy, arguments, permission, &rule->arguments) : status;
    }
    return status;
}

static Status read_policy(Policy *policy, const JsonValue *root) {
    Arena *arena = &policy->document.arena;
    const JsonValue *permissions = json_get(root, "permissions");
    policy->is_strict = json_is(json_get(root, "strict"), JSON_TRUE);
    policy->placeholders = read_phrases(arena, json_get(root, "placeholders"));
    policy->allowed_hosts = read_phrases(arena, json_get(root, "allowed_hosts"));
    read_signals(policy, json_get(root, "signals"));
    policy->permissions.are_set = permissions;
    policy->permissions.allows_text = json_is(json_get(root, "allow_text"), JSON_TRUE) ||
                                      json_is(json_get(permissions, "allow_text"), JSON_TRUE);
    Status status = STATUS_OK;
    for (Permission kind = PERMISSION_DENY; kind < PERMISSION_KINDS && status == STATUS_OK;
         kind++) {
        const JsonValue *list = json_get(permissions, permission_name(kind));
        status = list ? read_rules(policy, kind, list) : status;
    }
    return arena->failed ? STATUS_NO_MEMORY : status;
}

Status policy_compile(Policy *policy, const Allocator *allocator, Text text, Limits limits) {
    *policy = (Policy){0};
    Schema *document = &policy->document;
    SchemaOptions options = {.uri = TEXT("urn:assay:policy"),
                             .warns_of_unknown = true,
                             .cpu = cpu_features(),
                             .limits = limits};
    Status status = schema_open(document, allocator, text, &options);
    if (status != STATUS_OK) {
        return status;
    }
    const JsonValue *doubled = json_search_duplicates(schema_text_root(document));
    if (doubled) {
        return schema_refuse(document, doubled, "this has the member \"%.*s\" twice",
                             TEXT_ARGUMENTS(document->documents->json.duplicate_name));
    }
    status = check_shape(document);
    return status == STATUS_OK ? read_policy(policy, schema_text_root(document)) : status;
}

size_t policy_size(const Policy *policy) {
    size_t size = schema_size(&policy->document);
    for (const RuleSchema *own = policy->rule_schemas; own; own = own->next) {
        size += schema_size(&own->schema);
    }
    return size;
}

void policy_free(Policy *policy) {
    for (RuleSchema *own = policy->rule_schemas; own; own = own->next) {
        schema_free(&own->schema);
    }
    policy->rule_schemas = NULL;
    schema_free(&policy->document);
}
