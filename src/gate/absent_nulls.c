/* Copies a value along its schema, and leaves out each null member that the schema declares, does
 * not require and does not allow to be null. Under a union, a value that passes as it is stays as
 * it is, and any other follows the first branch under which its copy passes.
 *
 * Nothing is passed here: the copy is judged by the whole schema afterwards. */
#include "gate/absent_nulls.h"

#include "schema/conjunction.h"

enum {
    MOST_DEPTH = 200 /* Of values and unions together, since each takes stack. */
};

typedef struct {
    Evaluator *evaluator;
    Buffer *copy;
    uint32_t depth;
    Outcome halt; /* OUTCOME_VALID while the work goes on. */
} Copier;

static void copy_value(Copier *copier, Conjunction *all, const JsonValue *value);

static bool fits(Copier *copier, const Conjunction *all, const JsonValue *value) {
    for (uint32_t index = 0; index < all->count && copier->halt == OUTCOME_VALID; index++) {
        Outcome outcome = evaluate(copier->evaluator, all->nodes[index], value);
        if (outcome == OUTCOME_INVALID) {
            return false;
        }
        copier->halt = outcome;
    }
    return copier->halt == OUTCOME_VALID;
}

static void append(Copier *copier, const JsonValue *first, const JsonValue *end) {
    buffer_append(copier->copy, (Text){(const char *)first, (size_t)(end - first) * sizeof *first});
    if (copier->copy->failed) {
        copier->halt = OUTCOME_NO_MEMORY;
    }
}

static bool holds_null(const JsonValue *value) {
    for (const JsonValue *inner = value + 1; inner < json_next(value); inner++) {
        if (json_is(inner, JSON_NULL)) {
            return true;
        }
    }
    return false;
}

/* Returns whether the member was kept. */
static bool copy_member(Copier *copier, const Conjunction *all, const JsonValue *name) {
    const JsonValue *value = json_value_of(name);
    Conjunction member = conjunction_of_member(all, name);
    if (json_is(value, JSON_NULL) && conjunction_declares(all, name) &&
        !conjunction_requires(all, name) && conjunction_types(&member) != 0 &&
        !fits(copier, &member, value)) {
        return false;
    }
    append(copier, name, value);
    copy_value(copier, &member, value);
    return true;
}

static void copy_container(Copier *copier, const Conjunction *all, const JsonValue *value) {
    size_t start = BUFFER_COUNT(copier->copy, JsonValue);
    uint32_t length = 0;
    append(copier, value, value + 1);
    if (json_is(value, JSON_OBJECT)) {
        JSON_EACH_MEMBER(name, value) {
            length += copy_member(copier, all, name);
        }
    } else {
        JSON_EACH_ITEM(item, value) {
            Conjunction schemas = conjunction_of_item(all, length++);
            copy_value(copier, &schemas, item);
        }
    }
    if (copier->halt == OUTCOME_VALID) {
        JsonValue *made = BUFFER_ITEMS(copier->copy, JsonValue) + start;
        made->length = length;
        made->container.span = (uint32_t)(BUFFER_COUNT(copier->copy, JsonValue) - start);
    }
}

/* Rules out a branch by the value's type and plain members, such as a tag, before going deeper. */
static bool may_fit(Copier *copier, const Conjunction *all, const JsonValue *value) {
    if (!json_is(value, conjunction_types(all))) {
        return false;
    }
    if (json_is(value, JSON_OBJECT)) {
        JSON_EACH_MEMBER(name, value) {
            Conjunction member = conjunction_of_member(all, name);
            if (!json_is(json_value_of(name), JSON_CONTAINER | JSON_NULL) &&
                !fits(copier, &member, json_value_of(name))) {
                return false;
            }
        }
    }
    return true;
}

/* Whether the copy under this branch passes. If not, it is taken back. */
static bool try_branch(Copier *copier, Conjunction *chosen, const JsonValue *value) {
    size_t start = BUFFER_COUNT(copier->copy, JsonValue);
    copy_value(copier, chosen, value);
    if (copier->halt != OUTCOME_VALID ||
        fits(copier, chosen, BUFFER_ITEMS(copier->copy, JsonValue) + start)) {
        return true;
    }
    copier->copy->length = start * sizeof(JsonValue);
    return false;
}

static void copy_under_union(Copier *copier, Conjunction *all, const Union *choice,
                             const JsonValue *value) {
    const SchemaNode *likely = NULL;
    uint32_t likely_count = 0;
    for (uint32_t index = 0; index < choice->count; index++) {
        Conjunction chosen = {0};
        conjunction_add(&chosen, choice->branches[index].schema);
        if (may_fit(copier, &chosen, value)) {
            likely = choice->branches[index].schema;
            likely_count++;
        }
    }
    for (uint32_t index = 0; likely_count > 1 && index < choice->count; index++) {
        Conjunction chosen = *all;
        conjunction_add(&chosen, choice->branches[index].schema);
        if (may_fit(copier, &chosen, value) && try_branch(copier, &chosen, value)) {
            return;
        }
    }
    /* The only likely branch is followed even if it fails, so that the true fault is reported. */
    conjunction_add(all, likely_count == 1 ? likely : NULL);
    copy_value(copier, all, value);
}

static void copy_value(Copier *copier, Conjunction *all, const JsonValue *value) {
    copier->evaluator->steps -= 1 + (json_next(value) - value) / 16;
    if (copier->halt == OUTCOME_VALID && copier->evaluator->steps < 0) {
        copier->halt = OUTCOME_OUT_OF_STEPS;
    }
    if (copier->halt != OUTCOME_VALID) {
        return;
    }
    const SchemaNode *holder = NULL;
    const Union *choice = conjunction_take_union(all, &holder);
    if (all->count == 0 || !holds_null(value) || (choice && fits(copier, all, value))) {
        append(copier, value, json_next(value));
        return;
    }
    copier->depth++;
    if (all->is_cut_short || copier->depth > MOST_DEPTH) {
        copier->halt = OUTCOME_TOO_DEEP;
    } else if (choice) {
        copy_under_union(copier, all, choice, value);
    } else {
        copy_container(copier, all, value);
    }
    copier->depth--;
}

Outcome absent_nulls_remove(Evaluator *evaluator, const SchemaNode *schema, const JsonValue *value,
                            Buffer *copy) {
    Copier copier = {.evaluator = evaluator, .copy = copy, .halt = OUTCOME_VALID};
    Conjunction all = {0};
    conjunction_add(&all, schema);
    buffer_clear(copy);
    copy_value(&copier, &all, value);
    return copier.halt;
}
