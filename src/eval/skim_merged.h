/* Skims an object that several schemas speak of, by the tables of schema/merged.h. Part of skim.c.
 *
 * Invariant: a bit of `holding` is clear exactly if its part is broken by a member so far, or no
 * longer matters. Of two members with one name only the last counts, so the skim gives up if a
 * name that broke a part may have come again, or if a tag does. */
#ifndef ASSAY_EVAL_SKIM_MERGED_H
#define ASSAY_EVAL_SKIM_MERGED_H

#include "eval/skim_value.h"
#include "schema/merged.h"

enum {
    MOST_CHECKS_OF_CONTAINER = 3
};

static ALWAYS_INLINE const MemberCheck *first_check(const MergedMember *member, PartSet open) {
    return &member->checks[member->check_of_part[first_part(open)]];
}

/* Whether a value is a container that `open` asks more than `most` different things of. */
static ALWAYS_INLINE bool is_contested(const MergedMember *member, PartSet open, char first,
                                       unsigned most) {
    if (first != '{' && first != '[') {
        return false;
    }
    for (unsigned count = 0; open && count < most; count++) {
        open &= ~first_check(member, open)->parts;
    }
    return open != 0;
}

static ALWAYS_INLINE PartSet broken_by_string(const StringChoice *choice, Text string) {
    const NameEntry *entry = name_table_find_by_hint(&choice->strings, string);
    return entry ? choice->broken[entry - choice->strings.slots] : choice->broken_by_others;
}

/* The parts among `open` that a value breaks. */
static ALWAYS_INLINE PartSet broken_by(Skim *skim, const MergedMember *member, PartSet open,
                                       const JsonValue *value) {
    PartSet broken = 0;
    const StringChoice *choice = member->choice;
    if (choice && (value->tag & JSON_STRING)) {
        broken = broken_by_string(choice, json_text(value)) & open;
        open &= ~choice->parts;
    }
    while (open) {
        const MemberCheck *check = first_check(member, open);
        if (!fits(skim->evaluator, check->schema, value, (Step){0})) {
            broken |= check->parts & open;
        }
        open &= ~check->parts;
    }
    return broken;
}

typedef struct {
    char *end;
    PartSet broken;
} CheckedValue;

/* For a value that has several checks. */
static NEVER_INLINE CheckedValue check_for_parts(Skim *skim, char *cursor,
                                                 const MergedMember *member, PartSet open) {
    JsonValue string;
    bool is_string = *cursor == '"';
    cursor = is_string ? parser_read_string(&skim->parser, cursor, &string)
                       : parser_read_apart(&skim->parser, cursor);
    const JsonValue *value = is_string ? &string : skim->parser.values;
    return (CheckedValue){cursor, cursor ? broken_by(skim, member, open, value) : 0};
}

/* For a string of which all the open parts ask only whether it is in a list. */
static ALWAYS_INLINE CheckedValue check_tag(Skim *skim, char *cursor, const StringChoice *choice,
                                            PartSet open) {
    Text string;
    cursor = parser_read_text(&skim->parser, cursor, &string);
    return (CheckedValue){cursor, cursor ? broken_by_string(choice, string) & open : 0};
}

/* Checks a member's value for the parts that still hold. It is skimmed if they all ask the same. */
static ALWAYS_INLINE CheckedValue check_merged_value(Skim *skim, char *cursor,
                                                     const MergedMember *member, PartSet open) {
    const SchemaNode *schema = member->sole_schema;
    unsigned settled = member->settled;
    if (member->has_several_checks && open) {
        const MemberCheck *check = first_check(member, open);
        if (open & ~check->parts) {
            bool is_tag = *cursor == '"' && member->choice && !(open & ~member->choice->parts);
            return is_tag ? check_tag(skim, cursor, member->choice, open)
                          : check_for_parts(skim, cursor, member, open);
        }
        schema = check->schema;
        settled = schema->settled;
    }
    cursor = skim_value(skim, cursor, schema, settled);
    return LIKELY(cursor) ? (CheckedValue){cursor, 0} : (CheckedValue){take_refusal(skim), open};
}

static ALWAYS_INLINE PartSet with_followers(const MergedObject *merged, PartSet broken) {
    for (PartSet leaders = broken & merged->leading; leaders; leaders &= leaders - 1) {
        broken |= merged->followers[first_part(leaders)];
    }
    return broken;
}

/* The verdict once all members are seen. `present` has the bits of the required names. */
static ALWAYS_INLINE bool merged_verdict(const MergedObject *merged, PartSet holding,
                                         uint64_t present) {
    const PartSet *group = merged->requiring;
    for (uint64_t missing = merged->required_names & ~present; missing;
         missing >>= NAMES_PER_GROUP) {
        holding &= ~group[missing % GROUP_SUBSETS];
        group += GROUP_SUBSETS;
    }
    PartSet gated = holding & merged->gated;
    bool is_enough = (gated & merged->enough_alone) && !(gated & (gated - 1));
    return is_enough ? !(merged->needed & ~merged->gated & ~holding)
                     : passes_gates(merged, holding);
}

/* Whether a name passes `propertyNames` and matches no pattern, in all of `parts`. */
static NEVER_INLINE bool is_plain_name(Skim *skim, const MergedObject *merged, PartSet parts,
                                       Text name) {
    JsonValue string = string_of(name);
    for (; parts; parts &= parts - 1) {
        const ObjectRules *rules = merged->rules_of_part[first_part(parts)];
        if (rules->property_names && !string_fits(skim, rules->property_names, name)) {
            return false;
        }
        for (uint32_t rule = 0; rule < rules->pattern_count; rule++) {
            if (matches_pattern(skim->evaluator, &rules->patterns[rule].pattern, &string)) {
                return false;
            }
        }
    }
    return true;
}

/* Moves from a member's name to the value of the first member that is called `wanted`. If there is
 * none, it returns false, with the cursor after the last member, or NULL at bad syntax. */
static ALWAYS_INLINE bool seek_member(Skim *skim, char **cursor, Text wanted) {
    do {
        Text name;
        *cursor = parser_read_name(&skim->parser, *cursor, &name);
        if (*cursor && text_equal(name, wanted)) {
            return true;
        }
        *cursor = *cursor ? skim_any_value(skim, *cursor, NULL) : NULL;
    } while (*cursor && find_next_name(cursor));
    return false;
}

/* A container that comes before the tag of a union would be checked for every branch. So this looks
 * ahead from that value, and tells the parts that the tag will break. It ends at `start` again. */
static NEVER_INLINE CheckedValue check_tag_ahead(Skim *skim, char *start,
                                                 const MergedObject *merged, PartSet holding) {
    const NameEntry *tag = merged->union_tag;
    if (!is_plain_name(skim, merged, holding & merged->naming, json_text(&tag->name))) {
        return (CheckedValue){start, 0};
    }
    CheckedValue checked = {skim_any_value(skim, start, NULL), 0};
    if (checked.end && find_next_name(&checked.end) &&
        seek_member(skim, &checked.end, json_text(&tag->name))) {
        checked = check_for_parts(skim, checked.end, tag->member, holding & tag->member->parts);
    }
    bool is_restored = checked.end && restore_text(skim, start, checked.end);
    return (CheckedValue){is_restored ? start : NULL, with_followers(merged, checked.broken)};
}

/* Looking ahead leaves half of the allowance for rereading to the others who need it. */
static ALWAYS_INLINE bool may_look_ahead(const Skim *skim, const MergedObject *merged,
                                         uint64_t present) {
    return merged->union_tag && !(present & merged->union_tag->member->presence) &&
           skim->bytes_to_reread / 3 >= skim->source.length;
}

static ALWAYS_INLINE char *skim_merged_members(Skim *skim, char *start, const SchemaNode *node,
                                               const MergedObject *merged,
                                               bool wants_distinct_names) {
    char *cursor = skip_space(start + 1);
    NotedNames noted = {.first = skim->name_count};
    PartSet holding = merged->possible & ~(*cursor == '}' ? merged->needing_a_member : 0);
    uint64_t present = 0;
    for (bool more = *cursor == '"'; more; more = find_next_name(&cursor)) {
        Text name;
        cursor = parser_read_name(&skim->parser, cursor, &name);
        if (UNLIKELY(!cursor)) {
            return NULL;
        }
        const NameEntry *entry = name_table_find_by_hint(&merged->names, name);
        if (noted.hash_bits && UNLIKELY(may_be_noted(skim, &noted, hash_of(entry, name)))) {
            return NULL;
        }
        const MergedMember *member = entry ? entry->member : &merged->other;
        if (UNLIKELY(present & member->presence & merged->tags)) {
            return NULL;
        }
        present |= member->presence;
        if (UNLIKELY((holding & merged->naming) &&
                     !is_plain_name(skim, merged, holding & merged->naming, name))) {
            return evaluate_again(skim, start, cursor, node);
        }
        if (member->has_several_checks &&
            UNLIKELY(is_contested(member, holding & member->parts, *cursor, 1))) {
            CheckedValue ahead = may_look_ahead(skim, merged, present)
                                     ? check_tag_ahead(skim, cursor, merged, holding)
                                     : (CheckedValue){cursor, 0};
            if (!ahead.end) {
                return NULL;
            }
            holding &= ~ahead.broken;
            if (is_contested(member, holding & member->parts, *cursor, MOST_CHECKS_OF_CONTAINER)) {
                return evaluate_again(skim, start, cursor, node);
            }
        }
        PartSet open = holding & member->parts;
        CheckedValue checked = check_merged_value(skim, cursor, member, open);
        cursor = checked.end;
        if (LIKELY(cursor && !checked.broken && !wants_distinct_names)) {
            continue;
        }
        if (UNLIKELY(!cursor) || !note_name(skim, &noted, hash_of(entry, name))) {
            return NULL;
        }
        holding &= ~with_followers(merged, checked.broken);
    }
    return *cursor == '}' ? conclude(skim, cursor + 1, merged_verdict(merged, holding, present))
                          : NULL;
}

static NEVER_INLINE char *skim_merged_distinct(Skim *skim, char *start, const SchemaNode *node,
                                               const MergedObject *merged) {
    return skim_merged_members(skim, start, node, merged, true);
}

static char *skim_merged(Skim *skim, char *start, const SchemaNode *node,
                         const MergedObject *merged) {
    if (!enter_container(skim)) {
        return NULL;
    }
    uint32_t name_count = skim->name_count;
    skim->refusal_takers++;
    char *end = skim->wants_distinct_names ? skim_merged_distinct(skim, start, node, merged)
                                           : skim_merged_members(skim, start, node, merged, false);
    skim->refusal_takers--;
    skim->name_count = name_count;
    return leave_container(skim, end);
}

static NEVER_INLINE char *skim_variant(Skim *skim, char *start, const SchemaNode *node) {
    if (!enter_container(skim)) {
        return NULL;
    }
    char *reached = skip_space(start + 1);
    const NameEntry *entry = NULL;
    if (*reached == '"' && seek_member(skim, &reached, node->variants->tag) && *reached == '"') {
        Text string;
        reached = parser_read_text(&skim->parser, reached, &string);
        entry = reached ? name_table_find_by_hint(&node->variants->strings, string) : NULL;
    }
    if (!leave_container(skim, reached) || !restore_text(skim, start, reached)) {
        return NULL;
    }
    return entry ? skim_merged(skim, start, node, entry->merged)
                 : evaluate_apart(skim, start, node);
}

#endif
