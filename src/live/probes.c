/* Tests an open string as it grows. A probe fails once no string that begins so can pass, and
 * then takes one life from its goal.
 *
 * A probe of a list keeps the first entry that begins with the string so far. An entry that it has
 * passed can never fit again, so one string costs at most one walk through the list. */
#include "live/state.h"
#include "text/utf8.h"

typedef enum {
    PROBE_LENGTH,
    PROBE_PATTERN,
    PROBE_VALUES, /* The entries are those of `enum` or `const`. */
    PROBE_NAMES,  /* They are the names of `properties`. */
} ProbeKind;

typedef struct {
    ProbeKind kind;
    uint32_t goal;
    uint32_t count; /* The most characters; or the entries that are left, from `entry` on. */
    const JsonValue *entry;
    RegexPrefix prefix;
} Probe;

static void add_probe(Watcher *watcher, Probe probe) {
    Probe *slot = WATCHER_PUSH(watcher, probes, Probe);
    if (slot) {
        *slot = probe;
    }
}

static void add_pattern(Watcher *watcher, uint32_t goal, const Regex *regex) {
    RegexPrefix prefix = regex_prefix_begin(regex);
    if (regex_prefix_may_fail(&prefix)) {
        add_probe(watcher, (Probe){.kind = PROBE_PATTERN, .goal = goal, .prefix = prefix});
    }
}

static void add_values(Watcher *watcher, uint32_t goal, const ValueSet *set) {
    if (set) {
        add_probe(
            watcher,
            (Probe){.kind = PROBE_VALUES, .goal = goal, .count = set->count, .entry = set->first});
    }
}

void probes_add_for_string(Watcher *watcher, uint32_t goal) {
    const SchemaNode *node = goal_at(watcher, goal)->node;
    const StringRules *rules = node->string;
    add_values(watcher, goal, node->enumeration);
    add_values(watcher, goal, node->constant);
    if (rules && rules->length.most != NO_MOST) {
        add_probe(watcher,
                  (Probe){.kind = PROBE_LENGTH, .goal = goal, .count = rules->length.most});
    }
    if (rules && rules->pattern.regex) {
        add_pattern(watcher, goal, rules->pattern.regex);
    }
}

/* Where no other member is allowed, a name must be declared or match one of the patterns. */
void probes_add_for_name(Watcher *watcher, uint32_t goal) {
    const ObjectRules *rules = goal_at(watcher, goal)->node->object;
    if (!rules->additional || !node_is_false(rules->additional->shortcut)) {
        return;
    }
    uint32_t choice = goals_add_choice(watcher, goal, 1 + rules->pattern_count);
    if (choice == 0) {
        return;
    }
    const JsonValue *declared = rules->properties;
    add_probe(watcher, (Probe){.kind = PROBE_NAMES,
                               .goal = choice,
                               .count = declared ? declared->length : 0,
                               .entry = declared ? declared + 1 : NULL});
    for (uint32_t index = 0; index < rules->pattern_count; index++) {
        add_pattern(watcher, choice, rules->patterns[index].pattern.regex);
    }
}

/* The first `known` bytes have been compared before. */
static bool begins_with(const JsonValue *entry, Text string, size_t known) {
    if (!json_is(entry, JSON_STRING) || entry->length < string.length) {
        return false;
    }
    while (known < string.length && entry->text[known] == string.bytes[known]) {
        known++;
    }
    return known == string.length;
}

static bool finds_entry(Watcher *watcher, Probe *probe, size_t size) {
    Text string = json_text(top_value(watcher));
    size_t known = string.length - size;
    while (probe->count > 0 && !begins_with(probe->entry, string, known)) {
        probe->entry = json_next(probe->entry + (probe->kind == PROBE_NAMES));
        probe->count--;
        watcher->spent++;
        known = 0;
    }
    return probe->count > 0;
}

static bool holds(Watcher *watcher, Probe *probe, uint32_t code_point, size_t size) {
    switch (probe->kind) {
    case PROBE_LENGTH:
        return watcher->characters <= probe->count;
    case PROBE_PATTERN:
        return regex_prefix_take(&probe->prefix, code_point);
    default:
        return finds_entry(watcher, probe, size);
    }
}

void probes_take(Watcher *watcher, uint32_t code_point, size_t size) {
    Probe *probes = BUFFER_ITEMS(&watcher->probes, Probe);
    size_t count = goals_are_checked(watcher) ? BUFFER_COUNT(&watcher->probes, Probe) : 0;
    watcher->characters++;
    watcher->spent += (int64_t)count;
    for (size_t index = count; index-- > 0;) {
        if (!holds(watcher, &probes[index], code_point, size)) {
            goals_fail(watcher, probes[index].goal);
            probes[index] = probes[--count];
        }
    }
    watcher->probes.length = count * sizeof(Probe);
}

bool probes_refute(const TraceUnit *fault) {
    Text string = json_text(fault->value);
    if (fault->keyword == KEYWORD_PATTERN) {
        RegexPrefix prefix = regex_prefix_begin(fault->node->string->pattern.regex);
        bool may_match = true;
        for (size_t offset = 0; may_match && offset < string.length;) {
            may_match = regex_prefix_take(&prefix, utf8_next(string, &offset));
        }
        return !may_match;
    }
    const ValueSet *set =
        fault->keyword == KEYWORD_ENUM ? fault->node->enumeration : fault->node->constant;
    const JsonValue *entry = set->first;
    for (uint32_t index = 0; index < set->count; index++, entry = json_next(entry)) {
        if (begins_with(entry, string, 0)) {
            return false;
        }
    }
    return true;
}
