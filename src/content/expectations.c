/* What the schema expects of a value. Finding out costs a second evaluation, so each question is
 * first put to the clues. */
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

static void vet_container(ContentScanner *scanner, const JsonValue *container) {
    Evidence *evidence = &scanner->evidence;
    if (container && container >= evidence->offered_end &&
        schema_offers_value(scanner, container)) {
        evidence->offered_end = json_next(container);
    }
}

/* Each container is vetted once, so that deep nesting does not multiply the work. */
bool schema_offers(ContentScanner *scanner, const Place *place) {
    if (!can_offer(scanner)) {
        return false;
    }
    Evidence *evidence = &scanner->evidence;
    const Place *outer = BUFFER_ITEMS(&scanner->stack, Place);
    size_t depth = BUFFER_COUNT(&scanner->stack, Place);
    for (size_t level = evidence->vetted_depth; level < depth; level++) {
        vet_container(scanner, outer[level].value);
    }
    evidence->vetted_depth = depth;
    vet_container(scanner, place->parent);
    return place->value < evidence->offered_end || schema_offers_value(scanner, place->value);
}

bool schema_requires(ContentScanner *scanner, const Place *place) {
    if (!place_is_member(place) || !clues_allow(&scanner->clues, place->name, CLUE_REQUIRED)) {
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
