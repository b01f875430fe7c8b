/* Walks a document once, and passes each value to the signals that apply to its type. Signals about
 * the whole document gather Evidence during the walk, and report after it. */
#include "content/scanner.h"

#include "base/clear.h"

ContentScanner *content_scanner_create(const Allocator *allocator, CpuFeatures cpu,
                                       PhraseList placeholders) {
    ContentScanner *scanner = memory_allocate_zeroed(allocator, sizeof *scanner);
    if (!scanner) {
        return NULL;
    }
    scanner->allocator = allocator;
    scanner->stack = buffer_make(allocator);
    scanner->scratch = buffer_make(allocator);
    scanner->tokens = buffer_make(allocator);
    scanner->seen = buffer_make(allocator);
    scanner->weak_stubs = buffer_make(allocator);
    scanner->tallies = arena_make(allocator);
    scanner->stub_words.cpu = cpu;
    stubs_prepare(scanner, placeholders);
    stand_ins_prepare(scanner);
    echoes_prepare(scanner);
    unknowns_prepare(scanner);
    gaps_prepare(scanner);
    damage_prepare(scanner);
    truncation_prepare(scanner);
    return scanner;
}

void content_scanner_destroy(ContentScanner *scanner) {
    if (!scanner) {
        return;
    }
    buffer_free(&scanner->stack);
    buffer_free(&scanner->scratch);
    buffer_free(&scanner->tokens);
    buffer_free(&scanner->seen);
    buffer_free(&scanner->weak_stubs);
    arena_free(&scanner->tallies);
    memory_release(scanner->allocator, scanner);
}

static ALWAYS_INLINE bool is_visible_ascii(char byte) {
    return (uint8_t)byte > ' ' && (uint8_t)byte < 0x7F;
}

/* `standing` is the concerns that the string has whatever it holds. */
static ALWAYS_INLINE void check_text(ContentScanner *scanner, const Place *place, Text text,
                                     unsigned standing) {
    scanner->evidence.text_count++;
    scanner->evidence.has_content = true;
    if (place->value->length >= LEAST_COPY_BYTES) {
        stand_ins_mark_copy(&scanner->evidence, json_text(place->value));
    }
    unsigned concerns = concerns_of(&scanner->concerns, text, place->name) | standing;
    if (concerns & CONCERNS_OF_ANY_TEXT) {
        texts_check(scanner, place, text, concerns);
    }
}

/* Damage may lie in the white space that is trimmed. */
static NEVER_INLINE void check_untrimmed(ContentScanner *scanner, const Place *place,
                                         unsigned standing) {
    Text text = json_text(place->value);
    if (text_is_blank(text)) {
        blanks_check(scanner, place);
    } else {
        check_text(scanner, place, text_trim(text), standing | CONCERN_DAMAGE);
    }
}

static NEVER_INLINE void check_any_string(ContentScanner *scanner, const Place *place,
                                          unsigned standing) {
    Text text = json_text(place->value);
    if (LIKELY(text.length > 0 && is_visible_ascii(text.bytes[0]) &&
               is_visible_ascii(text.bytes[text.length - 1]))) {
        check_text(scanner, place, text, standing);
    } else {
        check_untrimmed(scanner, place, standing);
    }
}

/* Most strings are one short word, which needs no trimming and is too short to count as a copy. */
static ALWAYS_INLINE void check_string(ContentScanner *scanner, const Place *place,
                                       unsigned standing) {
    _Static_assert(LEAST_COPY_BYTES <= (int)VECTOR_BYTES, "one vector holds a shorter text");
    Text text = json_text(place->value);
    if (text.length == 0 || text.length >= LEAST_COPY_BYTES || standing || !is_bare_word(text)) {
        check_any_string(scanner, place, standing);
        return;
    }
    scanner->evidence.text_count++;
    scanner->evidence.has_content = true;
    unsigned concerns =
        concerns_of_ends(&scanner->concerns, text) | concerns_of_name(text, place->name);
    if (concerns & CONCERNS_OF_ANY_TEXT) {
        texts_check(scanner, place, text, concerns);
    }
}

static void check_container(ContentScanner *scanner, const Place *place) {
    if (place->value->length == 0) {
        blanks_check(scanner, place);
        return;
    }
    /* The walk has just entered this container, so what was checked at this depth or deeper was
     * about another one. */
    size_t outer_depth = BUFFER_COUNT(&scanner->stack, Place) - 1;
    if (scanner->evidence.offers_checked_depth > outer_depth) {
        scanner->evidence.offers_checked_depth = outer_depth;
    }
    scanner->evidence.may_hold_schema |=
        outer_depth == 1 && place->name && place->name->length == TEXT("properties").length;
    if ((place->value->tag & JSON_ARRAY) && place->value->length >= LEAST_UNIFORM_ITEMS) {
        lists_check(scanner, place);
    }
}

static void follow_clues(ContentScanner *scanner, const Place *place, unsigned clues) {
    if (clues & CLUE_DEFAULT) {
        choices_check_default(scanner, place);
    }
    if (clues & CLUE_DESCRIPTION) {
        echoes_check_description(scanner, place);
    }
    if (clues & CLUE_NAME) {
        scanner->evidence.possible_names++;
    }
    if (clues & CLUE_FIRST_OPTION) {
        scanner->evidence.may_hold_first = true;
    }
}

static NEVER_INLINE unsigned all_clues_for(const Clues *clues, const JsonValue *value) {
    return clues_allow(clues, value, clues->by_type[json_type(value)]);
}

static void check_values(ContentScanner *scanner) {
    Evidence *evidence = &scanner->evidence;
    Walk walk = walk_begin(scanner->request->root, &scanner->stack);
    unsigned standing = scanner->request->context ? CONCERN_ALWAYS : 0;
    /* CONCERN_WORDS is no shortcut: it defines which texts are prose. */
    standing |= scanner->takes_no_shortcuts ? CONCERNS_ALL & ~CONCERN_WORDS : 0;
    bool checks_all = scanner->takes_no_shortcuts;
    Place place;
    while (walk_next(&walk, &place)) {
        if (place.value->tag & JSON_STRING) {
            check_string(scanner, &place, standing);
        } else if (place.value->tag & JSON_CONTAINER) {
            check_container(scanner, &place);
        } else if (!(place.value->tag & JSON_NULL)) {
            evidence->has_content = true;
        } else if (!evidence->first_null.value) {
            evidence->first_null = place;
        }
        unsigned clues = UNLIKELY(checks_all) ? all_clues_for(&scanner->clues, place.value)
                                              : clues_for(&scanner->clues, place.value, place.name);
        if (UNLIKELY(clues)) {
            follow_clues(scanner, &place, clues);
        }
    }
}

static void begin(ContentScanner *scanner, const ContentRequest *request, FindingList *findings) {
    scanner->request = request;
    scanner->findings = findings;
    CLEAR(&scanner->evidence);
    scanner->evidence.offered_end = request->root;
    buffer_clear(&scanner->scratch);
    buffer_clear(&scanner->tokens);
    buffer_clear(&scanner->seen);
    buffer_clear(&scanner->weak_stubs);
    arena_reset(&scanner->tallies);
    if (scanner->clues.schema != request->schema) {
        clues_gather(&scanner->clues, request->schema);
    }
}

static bool ran_out_of_memory(const ContentScanner *scanner) {
    return scanner->stack.failed || scanner->scratch.failed || scanner->tokens.failed ||
           scanner->seen.failed || scanner->weak_stubs.failed || scanner->tallies.failed ||
           findings_failed(scanner->findings);
}

Status content_check(ContentScanner *scanner, const ContentRequest *request, FindingList *findings,
                     ContentVerdict *verdict) {
    begin(scanner, request, findings);
    check_values(scanner);
    blanks_finish(scanner);
    stubs_finish(scanner);
    stand_ins_finish(scanner);
    if (scanner->evidence.may_hold_schema || scanner->takes_no_shortcuts) {
        echoes_check_schema(scanner);
    }
    schema_words_check_names(scanner);
    if (scanner->evidence.may_say_unknown) {
        unknowns_check(scanner);
    }
    if (scanner->evidence.may_hold_first && !scanner->stack.failed) {
        choices_check_enums(scanner);
    }
    if (ran_out_of_memory(scanner)) {
        *verdict = CONTENT_UNJUDGED;
        return STATUS_NO_MEMORY;
    }
    *verdict = signals_verdict(scanner);
    return STATUS_OK;
}
