/* Builds the tables of merged.h, for the nodes at which a skim can meet an object that several
 * schemas speak of.
 *
 * All merging for one schema shares a budget in proportion to its text. A node that the budget or
 * a cap leaves unmerged is only slower. Invariant: a node gets its table whole, or not at all. */
#include "schema/compiler.h"
#include "schema/formula.h"
#include "schema/join.h"
#include "schema/string_list.h"

enum {
    SPARE_WORK = 20000,
    BYTES_PER_WORK = 2,
    WORK_PER_NAME = 8, /* Of making a slot, beside that of one lookup. */
    LEAST_LISTS_JOINED = 2,
    MOST_REQUIRED_NAMES = 64
};

typedef struct {
    Compiler *compiler;
    Formula formula;
    MergedObject *merged;
    int64_t work_left;
    Joiner joiner;
} Merger;

static bool spend(Merger *merger, size_t work) {
    merger->work_left -= (int64_t)work;
    return merger->work_left >= 0 && merger->compiler->status == STATUS_OK;
}

static void *copy_of(Merger *merger, const void *items, size_t bytes) {
    uint64_t *copy = COMPILER_ARRAY(merger->compiler, uint64_t, bytes / sizeof(uint64_t) + 1);
    return copy ? memcpy(copy, items, bytes) : NULL;
}

static bool create_table(Merger *merger, NameTable *table, size_t count) {
    if (!spend(merger, count * WORK_PER_NAME)) {
        return false;
    }
    if (!name_table_create(table, merger->compiler->arena, count)) {
        merger->compiler->status = STATUS_NO_MEMORY;
    }
    return table->slots;
}

static size_t add_to_table(Merger *merger, NameTable *table, const JsonValue *string) {
    return (size_t)(name_table_add(table, string, &merger->work_left) - table->slots);
}

static void add_list(Merger *merger, StringChoice *choice, StringList list, PartSet parts) {
    const JsonValue *value = list.values->first;
    for (uint32_t index = 0; index < list.values->count && spend(merger, 1); index++) {
        if (value->tag & JSON_STRING) {
            PartSet *broken = &choice->broken[add_to_table(merger, &choice->strings, value)];
            *broken = list.is_negated ? *broken | parts : *broken & ~parts;
        }
        value = json_next(value);
    }
}

static const StringChoice *join_lists(Merger *merger, const MemberCheck *checks, size_t count) {
    StringList lists[MOST_PARTS];
    StringChoice choice = {0};
    size_t list_count = 0;
    size_t string_count = 0;
    for (size_t index = 0; index < count; index++) {
        lists[index] = string_list_of(checks[index].schema);
        if (lists[index].values) {
            list_count++;
            string_count += lists[index].values->count;
            choice.parts |= checks[index].parts;
            choice.broken_by_others |= lists[index].is_negated ? 0 : checks[index].parts;
        }
    }
    if (list_count < LEAST_LISTS_JOINED || !create_table(merger, &choice.strings, string_count)) {
        return NULL;
    }
    choice.broken = COMPILER_ARRAY(merger->compiler, PartSet, (size_t)choice.strings.mask + 1);
    for (size_t slot = 0; choice.broken && slot <= choice.strings.mask; slot++) {
        choice.broken[slot] = choice.broken_by_others;
    }
    for (size_t index = 0; choice.broken && index < count; index++) {
        if (lists[index].values) {
            add_list(merger, &choice, lists[index], checks[index].parts);
        }
    }
    return copy_of(merger, &choice, sizeof choice);
}

/* What a part asks of the member `name`, or with NULL of one that no part names. */
static const SchemaNode *schema_in_part(const Part *part, const JsonValue *name) {
    if (!part->rules) {
        return NULL;
    }
    const NameEntry *entry = name ? name_table_find(&part->rules->names, name) : NULL;
    const SchemaNode *schema = entry && entry->schema ? entry->schema : part->rules->additional;
    return schema && schema->settled != JSON_ANY ? schema->shortcut : NULL;
}

/* Two schemas that look only at the type, and take the same types, are as good as one. */
static bool are_alike(const SchemaNode *left, const SchemaNode *right) {
    return left == right || (left->settled == left->admits && right->settled == right->admits &&
                             left->settled == right->settled);
}

/* Peers stand or fall together, so what they ask of a container can be asked by one schema, which a
 * skim can follow. `schemas` is by part. */
static void join_for_peers(Merger *merger, const SchemaNode **schemas, PartSet asking) {
    const SchemaNode *conjuncts[MOST_PARTS];
    NodeList list = {conjuncts, 0};
    unsigned admits = JSON_CONTAINER;
    unsigned settled = JSON_CONTAINER;
    for (PartSet rest = asking; rest; rest &= rest - 1) {
        const SchemaNode *schema = schemas[first_part(rest)];
        conjuncts[list.count++] = schema;
        admits &= schema->admits;
        settled &= schema->settled;
    }
    const SchemaNode *joined = admits & ~settled ? join_nodes(&merger->joiner, list) : NULL;
    for (PartSet rest = asking; joined && rest; rest &= rest - 1) {
        schemas[first_part(rest)] = joined;
    }
}

/* Fills `schemas` with what each part asks of the member, or NULL. */
static void find_schemas(Merger *merger, const SchemaNode **schemas, const JsonValue *name) {
    const Formula *formula = &merger->formula;
    PartSet asking = 0;
    for (unsigned part = 0; part < formula->part_count; part++) {
        schemas[part] = schema_in_part(&formula->parts[part], name);
        asking |= schemas[part] ? part_bit(part) : 0;
    }
    while (asking) {
        PartSet peers = asking & formula->peers[first_part(asking)];
        if (peers & (peers - 1)) {
            join_for_peers(merger, schemas, peers);
        }
        asking &= ~peers;
    }
}

static void merge_member(Merger *merger, MergedMember *member, const JsonValue *name) {
    const Formula *formula = &merger->formula;
    const SchemaNode *schemas[MOST_PARTS];
    find_schemas(merger, schemas, name);
    MemberCheck checks[MOST_PARTS];
    uint8_t check_of_part[MOST_PARTS] = {0};
    size_t count = 0;
    for (unsigned part = 0; part < formula->part_count; part++) {
        const SchemaNode *schema = schemas[part];
        if (!schema) {
            continue;
        }
        size_t index = 0;
        while (index < count && !are_alike(checks[index].schema, schema)) {
            index++;
        }
        if (index == count) {
            checks[count++] = (MemberCheck){schema, 0};
        }
        checks[index].parts |= part_bit(part);
        check_of_part[part] = (uint8_t)index;
        member->parts |= part_bit(part);
    }
    member->has_several_checks = count > 1;
    member->sole_schema = count == 1 ? checks[0].schema : NULL;
    member->settled = count == 1 ? checks[0].schema->settled : JSON_ANY;
    if (spend(merger, formula->part_count + count * count / WORK_PER_NAME) && count > 0) {
        member->checks = copy_of(merger, checks, count * sizeof *checks);
        member->check_of_part = copy_of(merger, check_of_part, formula->part_count);
        member->choice = count >= LEAST_LISTS_JOINED ? join_lists(merger, checks, count) : NULL;
    }
}

static const JsonValue *properties_of(const Part *part) {
    return part->rules ? part->rules->properties : NULL;
}

static bool merge_names(Merger *merger) {
    const Formula *formula = &merger->formula;
    MergedObject *merged = merger->merged;
    size_t count = (size_t)(formula->tag.name != NULL) + (formula->union_tag != NULL);
    for (const Part *part = formula->parts; part < formula->parts + formula->part_count; part++) {
        count += part->name_count + (properties_of(part) ? properties_of(part)->length : 0);
    }
    if (!create_table(merger, &merged->names, count)) {
        return false;
    }
    for (const Part *part = formula->parts; part < formula->parts + formula->part_count; part++) {
        if (!properties_of(part)) {
            continue;
        }
        JSON_EACH_MEMBER(name, properties_of(part)) {
            if (spend(merger, 1)) {
                add_to_table(merger, &merged->names, name);
            }
        }
    }
    merged->members = COMPILER_ARRAY(merger->compiler, MergedMember, merged->names.mask + 1U);
    return merged->members;
}

/* `requiring` is by the number of a name's bit. */
static const PartSet *tabulate_groups(Merger *merger, const PartSet *requiring, size_t count) {
    size_t groups = (count + NAMES_PER_GROUP - 1) / NAMES_PER_GROUP;
    PartSet *table = COMPILER_ARRAY(merger->compiler, PartSet, groups * GROUP_SUBSETS + 1);
    for (size_t group = 0; table && group < groups; group++) {
        PartSet *subsets = table + group * GROUP_SUBSETS;
        for (unsigned subset = 1; subset < GROUP_SUBSETS; subset++) {
            size_t name = group * NAMES_PER_GROUP + (unsigned)__builtin_ctz(subset);
            subsets[subset] = subsets[subset & (subset - 1)] | requiring[name];
        }
    }
    return table;
}

/* The name's `presence`, which it gets now if it has none; or 0 if the `*count` bits given out so
 * far are all there are. */
static uint64_t presence_of(Merger *merger, const JsonValue *name, unsigned *count) {
    MergedObject *merged = merger->merged;
    MergedMember *member = &merged->members[add_to_table(merger, &merged->names, name)];
    if (!member->presence && *count < MOST_REQUIRED_NAMES) {
        member->presence = UINT64_C(1) << (*count)++;
    }
    return member->presence;
}

static bool merge_required(Merger *merger) {
    const Formula *formula = &merger->formula;
    MergedObject *merged = merger->merged;
    PartSet requiring[MOST_REQUIRED_NAMES] = {0};
    unsigned count = 0;
    merged->tags = formula->tag.name ? presence_of(merger, formula->tag.name, &count) : 0;
    if (formula->union_tag) {
        merged->tags |= presence_of(merger, formula->union_tag, &count);
        merged->union_tag = name_table_find(&merged->names, formula->union_tag);
    }
    for (unsigned index = 0; index < formula->part_count; index++) {
        const Part *part = &formula->parts[index];
        for (uint32_t name = 0; name < part->name_count && spend(merger, 1); name++) {
            uint64_t presence = presence_of(merger, &part->names[name], &count);
            if (!presence) {
                return false;
            }
            merged->required_names |= presence;
            requiring[__builtin_ctzll(presence)] |= part_bit(index);
        }
    }
    merged->requiring = tabulate_groups(merger, requiring, count);
    return true;
}

static bool merge_members(Merger *merger) {
    MergedObject *merged = merger->merged;
    for (size_t slot = 0; slot <= merged->names.mask && spend(merger, 0); slot++) {
        const JsonValue *name = &merged->names.slots[slot].name;
        if (name->tag != 0) {
            merge_member(merger, &merged->members[slot], name);
            merged->names.slots[slot].member = &merged->members[slot];
        }
    }
    merge_member(merger, &merged->other, NULL);
    return spend(merger, 0);
}

static void find_parts_enough_alone(MergedObject *merged) {
    for (uint32_t index = 0; index < merged->gate_count; index++) {
        merged->gated |= merged->gates[index].inputs;
    }
    for (PartSet rest = merged->gated; rest; rest &= rest - 1) {
        PartSet alone = part_bit(first_part(rest));
        merged->enough_alone |= passes_gates(merged, ~merged->gated | alone) ? alone : 0;
    }
}

static bool copy_formula(Merger *merger) {
    const Formula *formula = &merger->formula;
    MergedObject *merged = merger->merged;
    const ObjectRules *rules_of_part[MOST_PARTS];
    for (unsigned part = 0; part < formula->part_count; part++) {
        const ObjectRules *rules = formula->parts[part].rules;
        rules_of_part[part] = rules;
        merged->naming |= rules && !rules->ignores_names ? part_bit(part) : 0;
        merged->needing_a_member |= rules && rules->count.least > 0 ? part_bit(part) : 0;
        merged->leading |= formula->followers[part] ? part_bit(part) : 0;
    }
    merged->possible = ~formula->impossible;
    merged->needed = formula->needed;
    merged->followers = copy_of(merger, formula->followers, formula->part_count * sizeof(PartSet));
    merged->gates = copy_of(merger, formula->gates, formula->gate_count * sizeof(Gate));
    merged->gate_count = formula->gate_count;
    if (merged->naming) {
        merged->rules_of_part =
            copy_of(merger, (const void *)rules_of_part, formula->part_count * sizeof(void *));
    }
    if (!spend(merger, formula->gate_count * (1 + formula->part_count / WORK_PER_NAME))) {
        return false;
    }
    find_parts_enough_alone(merged);
    return true;
}

/* Returns NULL if the node can't be merged. */
static MergedObject *merge_object(Merger *merger, const SchemaNode *node, KnownTag tag) {
    bool has_formula = formula_make(&merger->formula, node, tag);
    if (!spend(merger, merger->formula.visits + merger->formula.branches_seen) || !has_formula) {
        return NULL;
    }
    merger->merged = COMPILER_NEW(merger->compiler, MergedObject);
    bool is_merged = merger->merged && merge_names(merger) && merge_required(merger) &&
                     merge_members(merger) && copy_formula(merger);
    return is_merged ? merger->merged : NULL;
}

static const Variants *merge_variants(Merger *merger, const SchemaNode *node) {
    TagStrings tag;
    if (!spend(merger, tag_strings_find(&tag, node)) || tag.count == 0) {
        return NULL;
    }
    Variants variants = {.tag = json_text(tag.name)};
    if (!create_table(merger, &variants.strings, tag.count)) {
        return NULL;
    }
    bool has_any = false;
    for (uint32_t index = 0; index < tag.count && spend(merger, 1); index++) {
        KnownTag known = {tag.name, json_text(tag.strings[index])};
        const MergedObject *merged = merge_object(merger, node, known);
        if (merged) {
            size_t slot = add_to_table(merger, &variants.strings, tag.strings[index]);
            variants.strings.slots[slot].merged = merged;
            has_any = true;
        }
    }
    return has_any ? copy_of(merger, &variants, sizeof variants) : NULL;
}

/* The builder of the node that decides containers of a type, if a skim can't check them alone and
 * this is the first time that it is asked for. */
static NodeBuilder *claim(Merger *merger, const SchemaNode *schema, unsigned type) {
    if (!schema || !(schema->admits & ~schema->settled & type)) {
        return NULL;
    }
    NodeBuilder *builder = builder_of(node_for(schema, type));
    if (((builder->node.skims | builder->merges_tried) & type) || !spend(merger, 1)) {
        return NULL;
    }
    builder->merges_tried |= (uint8_t)type;
    return builder;
}

static void merge_at(Merger *merger, const SchemaNode *schema) {
    NodeBuilder *builder = claim(merger, schema, JSON_OBJECT);
    if (builder) {
        SchemaNode *node = &builder->node;
        node->merged = merge_object(merger, node, (KnownTag){0});
        node->variants = node->merged || !spend(merger, 0) ? NULL : merge_variants(merger, node);
    }
    builder = claim(merger, schema, JSON_ARRAY);
    if (builder) {
        builder->node.joined_array = join_arrays(&merger->joiner, &builder->node);
    }
}

static void merge_at_members(Merger *merger, const ObjectRules *rules) {
    for (size_t slot = 0; slot <= rules->names.mask; slot++) {
        merge_at(merger, rules->names.slots[slot].schema);
    }
    for (uint32_t index = 0; index < rules->pattern_count; index++) {
        merge_at(merger, rules->patterns[index].schema);
    }
    merge_at(merger, rules->additional);
}

static void merge_at_items(Merger *merger, const ArrayRules *rules) {
    for (uint32_t index = 0; index < rules->prefix.count; index++) {
        merge_at(merger, rules->prefix.nodes[index]);
    }
    merge_at(merger, rules->items);
}

void compiler_merge(Compiler *compiler, const SchemaNode *entry) {
    int64_t budget = SPARE_WORK + (int64_t)(compiler->bytes_read / BYTES_PER_WORK);
    Merger merger; /* The formula is large, and needs no clearing. */
    merger.compiler = compiler;
    merger.work_left = budget - compiler->merge_work;
    merger.joiner = (Joiner){.compiler = compiler, .work_left = &merger.work_left};
    merge_at(&merger, entry);
    const NodeBuilder *builder = compiler->reached.first;
    for (; builder && spend(&merger, 0); builder = builder->next_in_queue) {
        if (builder->node.object) {
            merge_at_members(&merger, builder->node.object);
        }
        if (builder->node.array) {
            merge_at_items(&merger, builder->node.array);
        }
    }
    builder = merger.joiner.made.first;
    for (; builder && spend(&merger, 0); builder = builder->next_in_queue) {
        merge_at(&merger, &builder->node);
    }
    compiler->merge_work = budget - merger.work_left;
}
