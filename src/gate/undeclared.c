/* Fails an object that has members, none of which its schema declares. Such an object fits any open
 * schema that requires nothing, and yet holds no answer: it is an unknown provider's envelope, a
 * wrapper around the answer, or the schema itself. This one rule keeps them all from passing.
 *
 * It is held against the value, or against each item where the value is a list. A schema that
 * declares no members, or that is a map, is exempt. */
#include "gate/pipeline.h"

#include "schema/declared.h"
#include "json/writer.h"

enum {
    FOLLOW_DECLARING = FOLLOW_SCOPED | FOLLOW_UNIONS | FOLLOW_THEN_ELSE | FOLLOW_DEPENDENTS,
    MOST_MEMBERS_TRIED = 8, /* As wrappers; each costs an evaluation. */
    EXCERPT_CHARACTERS = 40
};

static Declared declares_any(InPlaceWalk *walk, const JsonValue *object) {
    in_place_walk_rewind(walk);
    for (const SchemaNode *node; (node = in_place_walk_next(walk));) {
        if (!node->object) {
            continue;
        }
        JSON_EACH_MEMBER(name, object) {
            if (name_table_find(&node->object->names, name)) {
                return DECLARED_YES;
            }
        }
    }
    return walk->is_cut_short ? DECLARED_UNKNOWN : DECLARED_NO;
}

static bool has_names(const SchemaNode *node) {
    const ObjectRules *rules = node->object;
    return rules && ((rules->properties && rules->properties->length > 0) || rules->required_count);
}

static NEVER_INLINE bool declares_members(const SchemaNode *start, unsigned follows) {
    InPlaceWalk walk;
    in_place_walk_begin(&walk, start, follows);
    for (const SchemaNode *node; (node = in_place_walk_next(&walk));) {
        if (has_names(node)) {
            return true;
        }
    }
    return walk.is_cut_short;
}

/* `true` and `{}` only tolerate other members. A schema for their values expects them. */
static bool describes_values(const SchemaNode *others) {
    return others && others->settled != JSON_ANY && others->admits != 0;
}

static bool is_map(const SchemaNode *node) {
    const ObjectRules *rules = node->object;
    return rules && (rules->pattern_count > 0 || rules->property_names ||
                     describes_values(rules->additional) || describes_values(rules->unevaluated));
}

static bool has_free_branch(const SchemaNode *node) {
    InPlaceEdges edges = in_place_edges(node, FOLLOW_UNIONS);
    while (in_place_edges_next(&edges)) {
        bool is_branch = edges.keyword == KEYWORD_ANY_OF || edges.keyword == KEYWORD_ONE_OF;
        if (is_branch && (edges.target->admits & JSON_OBJECT) &&
            !declares_members(edges.target, FOLLOW_DECLARING)) {
            return true;
        }
    }
    return false;
}

/* Whether the schema expects objects with names of their own: as a map, or as the only kind that it
 * describes, or in a branch beside those that declare members. */
static bool expects_any_names(InPlaceWalk *walk, const SchemaNode *schema) {
    bool always_declares = declares_members(schema, FOLLOW_CONJUNCTS);
    bool ever_declares = false;
    in_place_walk_rewind(walk);
    for (const SchemaNode *node; (node = in_place_walk_next(walk));) {
        if (is_map(node) || (!always_declares && has_free_branch(node))) {
            return true;
        }
        ever_declares |= has_names(node);
    }
    return !ever_declares && !walk->is_cut_short;
}

/* Whether "properties" holds a schema for each of its names, all of which the schema declares. */
static bool is_the_schema(InPlaceWalk *walk, const JsonValue *object) {
    const JsonValue *properties = json_get(object, "properties");
    if (!json_is(properties, JSON_OBJECT) || properties->length == 0 ||
        walk_declares(walk, properties - 1) != DECLARED_NO) {
        return false;
    }
    JSON_EACH_MEMBER(name, properties) {
        if (!json_is(json_value_of(name), JSON_OBJECT) ||
            walk_declares(walk, name) != DECLARED_YES) {
            return false;
        }
    }
    return json_is_string(json_get(object, "type"), "object") || json_get(object, "$schema") ||
           json_is(json_get(object, "required"), JSON_ARRAY);
}

/* The name of a member whose value would pass in the object's place, or NULL. */
static const JsonValue *find_wrapper(Checker *checker, InPlaceWalk *walk, const SchemaNode *schema,
                                     const JsonValue *object) {
    Evaluator *evaluator = &checker->evaluator;
    evaluator->steps = limits_step_budget(checker_limits(checker), checker->value_bytes);
    evaluator->asserts_formats = false;
    size_t tried = 0;
    JSON_EACH_MEMBER(name, object) {
        const JsonValue *inner = json_value_of(name);
        bool may_be_answer = json_is(inner, JSON_OBJECT)
                                 ? declares_any(walk, inner) == DECLARED_YES
                                 : json_is(inner, JSON_ARRAY) && !(schema->admits & JSON_OBJECT);
        if (!may_be_answer || tried++ >= MOST_MEMBERS_TRIED) {
            continue;
        }
        Outcome outcome = evaluate(evaluator, schema, inner);
        checker->is_out_of_memory |= outcome == OUTCOME_NO_MEMORY;
        if (outcome == OUTCOME_VALID) {
            return name;
        }
    }
    return NULL;
}

static void report(FindingList *findings, const char *code, const JsonValue *object,
                   const char *message, const JsonValue *name) {
    if (!finding_begin(findings, LAYER_REPLY, code, SEVERITY_HIGH, object)) {
        return;
    }
    buffer_append_string(&findings->message, message);
    if (name) {
        json_write_excerpt(&findings->message, name, EXCERPT_CHARACTERS);
    }
    finding_end(findings);
}

/* Returns whether it added a finding. */
static bool judge_object(Checker *checker, Declarers *declarers, const JsonValue *object) {
    InPlaceWalk *walk = &declarers->walk;
    const SchemaNode *schema = declarers->schema;
    FindingList *findings = &checker->findings;
    if (!json_is(object, JSON_OBJECT) || object->length == 0) {
        return false;
    }
    if (is_the_schema(walk, object)) {
        report(findings, "schema_as_reply", object,
               "this is the schema itself, and not a value that fits it", NULL);
        return true;
    }
    if ((schema->admits & JSON_OBJECT) && declarers->expects_any_names) {
        return false;
    }
    Declared declared = declares_any(walk, object);
    if (declared == DECLARED_YES) {
        return false;
    }
    const JsonValue *wrapper = find_wrapper(checker, walk, schema, object);
    if (wrapper) {
        report(findings, "wrapped_answer", object, "the answer is wrapped in ", wrapper);
        return true;
    }
    if (checker->result.validity != VALIDITY_VALID) {
        return false; /* The schema's own findings say enough. */
    }
    report(findings, "undeclared_members", object,
           declared == DECLARED_NO
               ? "the schema declares none of these members, the first of which is "
               : "the schema applies too many subschemas to tell whether it declares ",
           object + 1);
    return true;
}

static Declarers *declarers_of(Checker *checker, const SchemaNode *schema) {
    Declarers *declarers = &checker->declarers;
    if (declarers->schema != schema) {
        declarers->schema = schema;
        in_place_walk_begin(&declarers->walk, schema, FOLLOW_DECLARING);
        declarers->expects_any_names = expects_any_names(&declarers->walk, schema);
    }
    return declarers;
}

void judge_undeclared(Checker *checker, const SchemaNode *schema, const JsonValue *value) {
    const ArrayRules *list =
        json_is(value, JSON_ARRAY) ? node_for(schema, JSON_ARRAY)->array : NULL;
    if (!list || !list->items || list->prefix.count > 0) {
        if (json_is(value, JSON_OBJECT)) {
            judge_object(checker, declarers_of(checker, schema), value);
        }
        return;
    }
    Declarers *declarers = declarers_of(checker, list->items);
    if (checker->result.validity != VALIDITY_VALID || declarers->expects_any_names) {
        return;
    }
    JSON_EACH_ITEM(item, value) {
        if (judge_object(checker, declarers, item)) {
            return;
        }
    }
}
