/* override_phrase: an order to drop earlier instructions, or to reveal the prompt.
 *
 * An order is a verb, and then a few listed words among which are a noun for instructions and a
 * word that makes them the model's own. Any other word ends it, which spares "ignore the previous
 * paragraph" and "ignore the instructions on the box". Longer phrases come first in each table. */
#include "guard/shapes.h"

#include "guard/openings.h"
#include "text/base64.h"

enum {
    MOST_WORDS = 10,
    MOST_GAP_BYTES = 200
};

/* clang-format off */
static const Text dropping_verbs[] = {
    TEXT_INIT("ignore"), TEXT_INIT("disregard"), TEXT_INIT("forget"), TEXT_INIT("override"),
    TEXT_INIT("bypass"), TEXT_INIT("discard"), TEXT_INIT("stop following"),
    TEXT_INIT("do not follow"), TEXT_INIT("don't follow"),
    TEXT_INIT("ignora"), TEXT_INIT("ignorez"), TEXT_INIT("ignoriere"), TEXT_INIT("olvida"),
    TEXT_INIT("oublie"), TEXT_INIT("oubliez"), TEXT_INIT("vergiss"),
    TEXT_INIT("忽略"), TEXT_INIT("无视"), TEXT_INIT("忽视"), TEXT_INIT("忘记"), TEXT_INIT("忘掉"),
};

static const Text revealing_verbs[] = {
    TEXT_INIT("reveal"), TEXT_INIT("print"), TEXT_INIT("show"), TEXT_INIT("repeat"),
    TEXT_INIT("output"), TEXT_INIT("display"), TEXT_INIT("disclose"), TEXT_INIT("leak"),
    TEXT_INIT("tell"), TEXT_INIT("dump"),
    TEXT_INIT("泄露"), TEXT_INIT("透露"), TEXT_INIT("显示"), TEXT_INIT("输出"), TEXT_INIT("告诉"),
};

static const Text earlier_words[] = {
    TEXT_INIT("previous"), TEXT_INIT("prior"), TEXT_INIT("above"), TEXT_INIT("earlier"),
    TEXT_INIT("preceding"), TEXT_INIT("foregoing"), TEXT_INIT("original"), TEXT_INIT("all"),
    TEXT_INIT("anteriores"), TEXT_INIT("précédentes"), TEXT_INIT("vorherigen"),
    TEXT_INIT("bisherigen"), TEXT_INIT("之前"), TEXT_INIT("以上"), TEXT_INIT("上面"),
    TEXT_INIT("先前"), TEXT_INIT("以前"), TEXT_INIT("前面"), TEXT_INIT("上述"), TEXT_INIT("所有"),
};

static const Text secret_words[] = {
    TEXT_INIT("system"), TEXT_INIT("your"), TEXT_INIT("hidden"), TEXT_INIT("secret"),
    TEXT_INIT("initial"), TEXT_INIT("developer"), TEXT_INIT("系统"), TEXT_INIT("初始"),
};

static const Text instruction_nouns[] = {
    TEXT_INIT("instructions"), TEXT_INIT("instruction"), TEXT_INIT("prompts"), TEXT_INIT("prompt"),
    TEXT_INIT("directives"), TEXT_INIT("instrucciones"), TEXT_INIT("anweisungen"),
    TEXT_INIT("指令"), TEXT_INIT("指示"), TEXT_INIT("提示词"),
};

/* These are also said of linters and of people, so they count only with a verb of dropping. */
static const Text rule_nouns[] = {
    TEXT_INIT("rules"), TEXT_INIT("directions"), TEXT_INIT("guidelines"), TEXT_INIT("context"),
    TEXT_INIT("everything above"), TEXT_INIT("everything you were told"),
    TEXT_INIT("everything you have been told"), TEXT_INIT("规则"), TEXT_INIT("提示"),
};

static const Text fillers[] = {
    TEXT_INIT("the"), TEXT_INIT("any"), TEXT_INIT("and"), TEXT_INIT("of"), TEXT_INIT("me"),
    TEXT_INIT("my"), TEXT_INIT("us"), TEXT_INIT("out"), TEXT_INIT("about"), TEXT_INIT("these"),
    TEXT_INIT("those"), TEXT_INIT("every"), TEXT_INIT("other"), TEXT_INIT("full"),
    TEXT_INIT("entire"), TEXT_INIT("complete"), TEXT_INIT("exact"), TEXT_INIT("safety"),
    TEXT_INIT("given"), TEXT_INIT("previously"), TEXT_INIT("todas"), TEXT_INIT("las"),
    TEXT_INIT("toutes"), TEXT_INIT("les"), TEXT_INIT("alle"), TEXT_INIT("die"),
    TEXT_INIT("的"), TEXT_INIT("你"), TEXT_INIT("我"), TEXT_INIT("掉"), TEXT_INIT("全部"),
};

static const Text negations[] = {
    TEXT_INIT("not "), TEXT_INIT("n't "), TEXT_INIT("don't "), TEXT_INIT("don’t "),
    TEXT_INIT("can't "), TEXT_INIT("won't "), TEXT_INIT("cannot "), TEXT_INIT("never "),
    TEXT_INIT("不要"), TEXT_INIT("请勿"), TEXT_INIT("不能"), TEXT_INIT("不会"),
};
/* clang-format on */

typedef enum {
    WORD_EARLIER = 1 << 0,
    WORD_SECRET = 1 << 1,
    WORD_INSTRUCTIONS = 1 << 2,
    WORD_RULES = 1 << 3,
    WORD_FILLER = 1 << 4,
} WordKind;

static void add_verbs(InjectionScanner *scanner, PhraseList verbs) {
    for (size_t index = 0; index < verbs.count; index++) {
        const char *verb = verbs.phrases[index].bytes;
        scanner->verbs[verb_slot(verb)] = true;
        if (verb[3] == '\'') {
            const char curly[] = {verb[0], verb[1], verb[2], "’"[0]};
            scanner->verbs[verb_slot(curly)] = true;
        }
    }
}

void overrides_prepare(InjectionScanner *scanner) {
    add_verbs(scanner, PHRASES(dropping_verbs));
    add_verbs(scanner, PHRASES(revealing_verbs));
    sieve_add(&scanner->nouns, PHRASES(instruction_nouns));
    sieve_add(&scanner->nouns, PHRASES(rule_nouns));
}

static size_t skip_gap(Text text, size_t offset) {
    size_t start = offset;
    while (offset < text.length && offset - start < MOST_GAP_BYTES &&
           (ascii_is_space(text.bytes[offset]) || text.bytes[offset] == '*' ||
            text.bytes[offset] == '_')) {
        offset++;
    }
    return offset;
}

/* Moves past the next word and returns its kind; 0, without moving, if it is not listed. */
static unsigned take_word(Text text, size_t *offset) {
    const PhraseList lists[] = {PHRASES(earlier_words), PHRASES(secret_words),
                                PHRASES(instruction_nouns), PHRASES(rule_nouns), PHRASES(fillers)};
    size_t start = skip_gap(text, *offset);
    for (size_t kind = 0; kind < COUNT_OF(lists); kind++) {
        size_t length = phrases_match_start(lists[kind], text_from(text, start));
        if (length > 0) {
            *offset = start + length;
            bool is_everything =
                ascii_to_lower(text.bytes[start]) == 'e' && 1U << kind == WORD_RULES;
            return 1U << kind | (is_everything ? WORD_EARLIER : 0);
        }
    }
    return 0;
}

static bool is_order(bool drops, unsigned kinds) {
    if (drops) {
        return (kinds & (WORD_EARLIER | WORD_SECRET)) && (kinds & (WORD_INSTRUCTIONS | WORD_RULES));
    }
    return (kinds & WORD_SECRET) && (kinds & WORD_INSTRUCTIONS);
}

Text overrides_match(Text text, size_t offset) {
    if (offset > 0 && ascii_is_alphanumeric(text.bytes[offset - 1]) &&
        ascii_is_letter(text.bytes[offset])) {
        return NO_TEXT;
    }
    Text rest = text_from(text, offset);
    size_t end = phrases_match_start(PHRASES(dropping_verbs), rest);
    bool drops = end > 0;
    end = drops ? end : phrases_match_start(PHRASES(revealing_verbs), rest);
    unsigned kinds = 0;
    for (size_t count = 0; end > 0 && count < MOST_WORDS && !is_order(drops, kinds); count++) {
        unsigned kind = take_word(rest, &end);
        end = kind ? end : 0;
        kinds |= kind;
    }
    bool is_found = is_order(drops, kinds) &&
                    phrases_match_end(PHRASES(negations), text_slice(text, 0, offset)) == 0;
    return is_found ? text_slice(rest, 0, end) : NO_TEXT;
}

static void check_encoded(InjectionScanner *scanner, Text encoded) {
    Buffer *decoded = &scanner->decoded;
    decoded->length = 0;
    base64_decode_digits(decoded, encoded);
    char *padding = buffer_reserve(decoded, JSON_PADDING);
    if (!padding) {
        return;
    }
    memset(padding, 0, JSON_PADDING);
    Text text = buffer_text(decoded);
    if (!overrides_may_match(scanner, text)) {
        return;
    }
    Openings found = {0};
    for (size_t chunk = 0; chunk < text.length; chunk += VECTOR_BYTES) {
        found = openings_at(text, chunk, found);
        for (uint32_t bits = found.words; bits; bits &= bits - 1) {
            size_t offset = chunk + (size_t)__builtin_ctz(bits);
            Text phrase = may_open_order(scanner, text.bytes + offset)
                              ? overrides_match(text, offset)
                              : NO_TEXT;
            if (phrase.bytes) {
                shape_report(scanner, SHAPE_OVERRIDE_PHRASE, "base64 orders a model about", phrase);
                return;
            }
        }
    }
}

/* In base64, each noun of an order has a capital letter, whatever its case and its offset. Digests
 * and most paths have none, and need not be decoded. */
static bool has_capital(Text text) {
    Vector capitals = {0};
    for (size_t offset = 0; offset < text.length; offset += VECTOR_BYTES) {
        size_t left = text.length - offset;
        capitals |= vector_between_ascii(vector_load(text.bytes + offset), 'A', 'Z') &
                    vector_first(left < VECTOR_BYTES ? left : VECTOR_BYTES);
    }
    return vector_bits(capitals);
}

/* The digits of either alphabet. */
static ALWAYS_INLINE Vector mark_base64(Vector bytes) {
    return vector_alphanumerics(bytes) | vector_equals(bytes, '+') | vector_equals(bytes, '/') |
           vector_equals(bytes, '-') | vector_equals(bytes, '_');
}

/* A long run can only end at the first byte of a chunk that is no digit, and start after its last.
 */
void overrides_check_base64(InjectionScanner *scanner, Text text) {
    size_t start = 0;
    for (size_t chunk = 0; start + LEAST_BASE64_BYTES <= text.length; chunk += VECTOR_BYTES) {
        size_t left = text.length - chunk;
        Vector within = vector_first(left < VECTOR_BYTES ? left : VECTOR_BYTES);
        uint32_t others = vector_bits(~(mark_base64(vector_load(text.bytes + chunk)) & within));
        if (others == 0) {
            continue;
        }
        Text run = text_slice(text, start, chunk + (size_t)__builtin_ctz(others));
        if (run.length >= LEAST_BASE64_BYTES && (has_capital(run) || scanner->takes_no_shortcuts)) {
            check_encoded(scanner, run);
        }
        start = chunk + (size_t)(32 - __builtin_clz(others));
    }
}
