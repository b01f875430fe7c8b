/* Answers what the schema expects of a value: whether it requires the member, and whether it
 * "offers" the value, which means that an `enum` or a `const` lists it.
 *
 * An exact answer costs a second evaluation, so the filter in clues.h is asked first. */
#include "content/scanner.h"

static bool can_offer(const ContentScanner *scanner) {
    const bool *used = scanner->request->schema->used;
    return used[KEYWORD_ENUM] || used[KEYWORD_CONST];
}

bool schema_offers_value(ContentScanner *scanner, const JsonValue *value) {
    /* `nullable` can add a null that no enum lists. */
    if (!can_offer(scanner) ||
        !(json_is(value, JSON_NULL) || clues_allow(&scanner->clues, value, CLUE_OFFERED))) {
        return false;
    }
    const SchemaMatch *match = matches_of(scanner->request->matches, value);
    for (; match; match = match->next) {
        if (match->node->enumeration || match->node->constant) {
            return true;
        }
    }
    return false;
}

static void check_container_offered(ContentScanner *scanner, const JsonValue *container) {
    Evidence *evidence = &scanner->evidence;
    if (container && container >= evidence->offered_end &&
        schema_offers_value(scanner, container)) {
        evidence->offered_end = json_next(container);
    }
}

/* Each enclosing container is checked only once, so that deep nesting does not multiply the
 * work. */
bool schema_offers(ContentScanner *scanner, const Place *place) {
    if (!can_offer(scanner)) {
        return false;
    }
    Evidence *evidence = &scanner->evidence;
    const Place *outer = BUFFER_ITEMS(&scanner->stack, Place);
    size_t depth = BUFFER_COUNT(&scanner->stack, Place);
    for (size_t level = evidence->offers_checked_depth; level < depth; level++) {
        check_container_offered(scanner, outer[level].value);
    }
    evidence->offers_checked_depth = depth;
    check_container_offered(scanner, place->parent);
    return place->value < evidence->offered_end || schema_offers_value(scanner, place->value);
}

bool schema_requires(ContentScanner *scanner, const Place *place) {
    if (!place_is_member(place) || !clues_may_require(&scanner->clues, place->name)) {
        return false;
    }
    const SchemaMatch *match = matches_of(scanner->request->matches, place->parent);
    for (; match; match = match->next) {
        if (node_requires(match->node, place->name)) {
            return true;
        }
    }
    return false;
}
