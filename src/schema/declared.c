/* Looks for a member's name in the schemas that apply in place. */
#include "schema/declared.h"

Declared walk_declares(InPlaceWalk *walk, const JsonValue *name) {
    in_place_walk_rewind(walk);
    for (const SchemaNode *node; (node = in_place_walk_next(walk));) {
        if (node->object && name_table_find_string(&node->object->names, name)) {
            return DECLARED_YES;
        }
    }
    return walk->is_cut_short ? DECLARED_UNKNOWN : DECLARED_NO;
}

Declared node_declares(const SchemaNode *node, const JsonValue *name) {
    InPlaceWalk walk;
    in_place_walk_begin(&walk, node, FOLLOW_SCOPED | FOLLOW_UNIONS);
    return walk_declares(&walk, name);
}

Declared node_declares_all(const SchemaNode *node, const JsonValue *object) {
    InPlaceWalk walk;
    in_place_walk_begin(&walk, node, FOLLOW_SCOPED | FOLLOW_UNIONS);
    JSON_EACH_MEMBER(name, object) {
        Declared declared = walk_declares(&walk, name);
        if (declared != DECLARED_YES) {
            return declared;
        }
    }
    return DECLARED_YES;
}
