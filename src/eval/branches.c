/* Finds the branches of a wide union in its index, and rules branches out by their cheap parts. */
#include "eval/branches.h"

#include "eval/value_set.h"
#include "eval/work.h"

BranchCursor branches_allowing(Evaluator *evaluator, const Union *choice, const JsonValue *key) {
    if (!choice->wide || !key) {
        return (BranchCursor){.others = NULL};
    }
    BranchCursor cursor = {.others = choice->wide->others};
    if (key->tag & choice->wide->types) {
        spend_unseen(evaluator, work_of_value(key));
        cursor.run = value_index_find(&choice->wide->constants, key);
    }
    return cursor;
}

static uint32_t first_in_run(const HashedRun *run) {
    return run->next == run->end ? UINT32_MAX : ((const HashedValue *)*run->next)->branch;
}

uint32_t branches_next(Evaluator *evaluator, BranchCursor *cursor) {
    if (!spend_unseen(evaluator, 1)) {
        return UINT32_MAX;
    }
    if (!cursor->others) {
        return cursor->next++;
    }
    while (first_in_run(&cursor->run) < cursor->next) {
        cursor->run.next++;
    }
    uint32_t index = first_in_run(&cursor->run);
    if (*cursor->others < index) {
        index = *cursor->others++;
    }
    cursor->next = index == UINT32_MAX ? index : index + 1;
    return index;
}

static bool refuses_part(Evaluator *evaluator, const SchemaNode *schema, const JsonValue *part) {
    if (!(part->tag & schema->admits)) {
        return true;
    }
    if (part->tag & JSON_CONTAINER) {
        return false;
    }
    const SchemaNode *node = schema->shortcut;
    const ValueSet *allowed = node->constant ? node->constant : node->enumeration;
    return allowed && !value_set_holds(evaluator, allowed, part);
}

static bool refuses_a_member(Evaluator *evaluator, const ObjectRules *rules,
                             const JsonValue *object) {
    const SchemaNode *additional = rules->pattern_count == 0 ? rules->additional : NULL;
    uint32_t required = 0;
    evaluator->steps -= object->length;
    JSON_EACH_MEMBER(name, object) {
        const NameEntry *entry = name_table_find(&rules->names, name);
        const SchemaNode *schema = entry && entry->schema ? entry->schema : additional;
        if (schema && refuses_part(evaluator, schema, json_value_of(name))) {
            return true;
        }
        required += entry && entry->required;
    }
    return required < rules->required_count;
}

static bool refuses_an_item(Evaluator *evaluator, const ArrayRules *rules, const JsonValue *array) {
    const JsonValue *item = array + 1;
    for (uint32_t index = 0; index < rules->prefix.count && index < array->length; index++) {
        evaluator->steps--;
        if (refuses_part(evaluator, rules->prefix.nodes[index], item)) {
            return true;
        }
        item = json_next(item);
    }
    return array->length < rules->count.least || array->length > rules->count.most;
}

bool fails_at_a_glance(Evaluator *evaluator, const SchemaNode *schema, const JsonValue *container) {
    if (!(container->tag & schema->admits)) {
        return true;
    }
    const SchemaNode *node = node_for(schema, container->tag);
    if (container->tag & JSON_OBJECT) {
        return node->object && refuses_a_member(evaluator, node->object, container);
    }
    return node->array && refuses_an_item(evaluator, node->array, container);
}
