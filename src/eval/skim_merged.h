/* Skims an object that several schemas speak of, by the tables of schema/merged.h. Part of skim.c.
 *
 * Invariant: a bit of `holding` is clear exactly if its part is broken by a member so far, or no
 * longer matters. Of two members with one name only the last counts, so the skim gives up if a
 * name that broke a part may have come again. */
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

/* A large value that comes before the tag of a union would be checked for every branch. The
 * evaluator does better there, since it looks at the tag first. */
static ALWAYS_INLINE bool is_too_early(const MergedMember *member, PartSet open, char first) {
    if (first != '{' && first != '[') {
        return false;
    }
    for (unsigned count = 0; open && count < MOST_CHECKS_OF_CONTAINER; count++) {
        open &= ~first_check(member, open)->parts;
    }
    return open != 0;
}

/* The parts among `open` that a value breaks. */
static ALWAYS_INLINE PartSet broken_by(Skim *skim, const MergedMember *member, PartSet open,
                                       const JsonValue *value) {
    PartSet broken = 0;
    const StringChoice *choice = member->choice;
    if (choice && (value->tag & JSON_STRING)) {
        const NameEntry *entry = name_table_find_string(&choice->strings, value);
        broken = entry ? choice->broken[entry - choice->strings.slots] : choice->broken_by_others;
        broken &= open;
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

/* For a value that has several checks. */
static NEVER_INLINE char *check_for_parts(Skim *skim, char *cursor, const MergedMember *member,
                                          PartSet open, PartSet *broken) {
    JsonValue string;
    bool is_string = *cursor == '"';
    cursor = is_string ? parser_read_string(&skim->parser, cursor, &string)
                       : parser_read_apart(&skim->parser, cursor);
    if (cursor) {
        *broken = broken_by(skim, member, open, is_string ? &string : skim->parser.values);
    }
    return cursor;
}

static ALWAYS_INLINE PartSet with_followers(const MergedObject *merged, PartSet broken) {
    for (PartSet leaders = broken & merged->leading; leaders; leaders &= leaders - 1) {
        broken |= merged->followers[first_part(leaders)];
    }
    return broken;
}

/* The verdict once all members are seen. `present` has the bits of the required names. */
static ALWAYS_INLINE bool passes_gates(const MergedObject *merged, PartSet holding,
                                       uint64_t present) {
    for (uint64_t missing = merged->required_names & ~present; missing; missing &= missing - 1) {
        holding &= ~merged->requiring[__builtin_ctzll(missing)];
    }
    for (const Gate *gate = merged->gates; gate < merged->gates + merged->gate_count; gate++) {
        PartSet inputs = (holding ^ gate->inverted) & gate->inputs;
        unsigned up_to_two = (unsigned)(inputs != 0) + ((inputs & (inputs - 1)) != 0);
        PartSet all_or_none = 0 - (PartSet)(gate->outcomes >> up_to_two & 1);
        holding = (holding & ~gate->output) | (all_or_none & gate->output);
    }
    return (holding & merged->needed) == merged->needed;
}

static ALWAYS_INLINE const MergedMember *find_member(const MergedObject *merged,
                                                     const JsonValue *name) {
    const NameEntry *entry = name_table_find(&merged->names, name);
    return entry ? &merged->members[entry - merged->names.slots] : &merged->other;
}

static ALWAYS_INLINE char *skim_merged_members(Skim *skim, char *start, const SchemaNode *node) {
    const MergedObject *merged = node->merged;
    char *cursor = skip_space(start + 1);
    NotedNames noted = {.first = skim->name_count};
    PartSet holding = merged->possible & ~(*cursor == '}' ? merged->needing_a_member : 0);
    uint64_t present = 0;
    for (bool more = *cursor != '}'; more; more = take_comma(&cursor)) {
        JsonValue name;
        cursor = read_name(skim, cursor, &name);
        if (UNLIKELY(!cursor || may_be_noted(skim, &noted, name_hash(&name)))) {
            return NULL;
        }
        const MergedMember *member = find_member(merged, &name);
        present |= member->presence;
        PartSet open = holding & member->parts;
        PartSet broken = 0;
        const MemberCheck *check = open ? first_check(member, open) : NULL;
        if (!check || !(open & ~check->parts)) {
            cursor = skim_value(skim, cursor, check ? check->schema : NULL,
                                check ? check->schema->settled : JSON_ANY);
            if (UNLIKELY(!cursor)) {
                cursor = take_refusal(skim);
                broken = open;
            }
        } else if (is_too_early(member, open, *cursor)) {
            return evaluate_again(skim, start, cursor, node);
        } else {
            cursor = check_for_parts(skim, cursor, member, open, &broken);
        }
        bool must_note = broken || skim->wants_distinct_names;
        if (UNLIKELY(!cursor) || (must_note && !note_name(skim, &noted, name_hash(&name)))) {
            return NULL;
        }
        holding &= ~with_followers(merged, broken);
    }
    return *cursor == '}' ? conclude(skim, cursor + 1, passes_gates(merged, holding, present))
                          : NULL;
}

static NEVER_INLINE char *skim_merged(Skim *skim, char *start, const SchemaNode *node) {
    if (!enter_container(skim)) {
        return NULL;
    }
    uint32_t name_count = skim->name_count;
    skim->refusal_takers++;
    char *end = skim_merged_members(skim, start, node);
    skim->refusal_takers--;
    skim->name_count = name_count;
    return leave_container(skim, end);
}

#endif
