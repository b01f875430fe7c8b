/* A value that arrives in pieces is lost at the first certain byte, and only if it can't pass. */
#include "live/watcher.h"
#include "support/engine.h"
#include "support/maker.h"
#include "support/rationed.h"
#include "support/requoted.h"

typedef struct {
    Engine engine;
    Watcher *watcher;
    FindingList findings;
} Rig;

static void assert_quoted(Text text, const char *expected) {
    Buffer buffer = requoted(expected);
    assert_text_equal(text, buffer_string(&buffer));
    buffer_free(&buffer);
}

static void rig_open(Rig *rig, const char *schema, Limits limits) {
    Buffer text = requoted(schema);
    engine_open(&rig->engine, buffer_text(&text), DIALECT_2020_12);
    assert_int_equal(rig->engine.status, STATUS_OK);
    buffer_free(&text);
    WatchOptions options = {.limits = limits, .elements = TEXT("/rows/*")};
    rig->watcher = watcher_create(&system_allocator, &options);
    rig->findings = findings_make(&system_allocator, limits.findings);
}

static void rig_close(Rig *rig) {
    findings_free(&rig->findings);
    watcher_free(rig->watcher);
    engine_close(&rig->engine);
}

static WatchState feed(Watcher *watcher, Text text, size_t piece_bytes) {
    WatchState state = WATCH_ALIVE;
    size_t total = 0;
    while (text.length > 0) {
        size_t size = piece_bytes < text.length ? piece_bytes : text.length;
        size_t used;
        state = watcher_feed(watcher, text_slice(text, 0, size), &used);
        total += used;
        text = text_from(text, size);
    }
    assert_int_equal(total, watcher_text(watcher).length);
    return state;
}

/* Feeds the text whole and then byte by byte, and requires one answer. */
static WatchState watch(Rig *rig, const char *text) {
    Buffer source = requoted(text);
    watcher_begin(rig->watcher, rig->engine.roots[0]);
    WatchState state = feed(rig->watcher, buffer_text(&source), SIZE_MAX);
    size_t length = watcher_text(rig->watcher).length;
    watcher_begin(rig->watcher, rig->engine.roots[0]);
    assert_int_equal(feed(rig->watcher, buffer_text(&source), 1), state);
    assert_int_equal(watcher_text(rig->watcher).length, length);
    buffer_free(&source);
    findings_clear(&rig->findings);
    assert_int_equal(watcher_explain(rig->watcher, &rig->findings), STATUS_OK);
    return state;
}

#define CLOSED                                                                                     \
    "{'properties':{'name':{},'note':{}},'required':['name'],'additionalProperties':false}"
#define TAGGED                                                                                     \
    "{'oneOf':[{'properties':{'k':{'const':'a'},'v':{'type':'string'}},'required':['k','z']},"     \
    "{'properties':{'k':{'const':'b'},'v':{'type':'number'}},'required':['k']}]}"

TEST(each_fault_stops_at_its_first_certain_byte) {
    static const struct {
        const char *schema, *text, *code, *place;
    } cases[] = {
        {"{'items':{'type':'string'}}", "['a',-1", "type", "/1"},
        {"{'items':{'type':'string'}}", "[f", "type", "/0"},
        {"{'type':'array','minItems':1}", " {", "type", ""},
        {"{'properties':{'c':{'enum':['EUR','USD']}},'required':['d']}", "{'c':'Y", "enum", "/c"},
        {"{'enum':['ab',1,'ac']}", "'acd", "enum", ""},
        {"{'const':'\\ud83d\\ude00'}", "'\\ud83d\\ude01", "const", ""},
        {CLOSED, "{'nam3", "additionalProperties", "/nam3"},
        {CLOSED, "{'no'", "additionalProperties", "/no"},
        {"{'patternProperties':{'^x-':{}},'additionalProperties':false}", "{'x-a':1,'xy",
         "additionalProperties", "/xy"},
        {"{'propertyNames':{'maxLength':1}}", "{'ab", "maxLength", "/ab"},
        {"{'maxLength':2,'pattern':'z$'}", "'\u00e9\\n\u20ac", "maxLength", ""},
        {"{'maxItems':1,'contains':{'const':5}}", "[1,[", "maxItems", ""},
        {"{'maxItems':1,'items':{'enum':['a']}}", "['a','", "maxItems", ""},
        {"{'maxProperties':1,'properties':{'a':{},'b':{}},'additionalProperties':false}",
         "{'a':1,'", "maxProperties", ""},
        {"{'maxProperties':1}", "{'a':1,'", "maxProperties", ""},
        {"{'pattern':'^[a-z]+-[0-9]$','minLength':9}", "'ab-12", "pattern", ""},
        {"{'pattern':'^(?!x)[a-z]{1,900}$'}", "'ab1", "pattern", ""},
        {"{'items':{'maximum':5}}", "[60e-1,", "maximum", "/0"},
        {"{'items':{'required':['a']}}", "[{'b':1}", "required", "/0"},
        {"{'items':{'uniqueItems':true}}", "[[1,1.0]", "uniqueItems", "/0"},
        {TAGGED, "{'k':'a','v':1", "type", "/v"},
        {TAGGED, "{'k':'c", "oneOf", "/k"},
        {"{}", "{'a':{'a':1},'\\u0061'", "duplicate_key", "/a"},
        {"{}",
         "{'a':1,'b':1,'c':1,'d':1,'e':1,'f':1,'g':1,'h':1,'i':1,'j':1,'k':1,'l':1,'m':1,'n':1,"
         "'o':1,'p':1,'q':1,'r':1,'b'",
         "duplicate_key", "/b"},
    };
    for (size_t index = 0; index < COUNT_OF(cases); index++) {
        Rig rig;
        rig_open(&rig, cases[index].schema, DEFAULT_LIMITS);
        WatchState last = watch(&rig, cases[index].text);
        assert_quoted(watcher_text(rig.watcher), cases[index].text);
        assert_int_equal(last, WATCH_LOST);
        assert_string_equal(findings_items(&rig.findings)->code, cases[index].code);
        assert_int_equal(findings_count(&rig.findings), 1);
        assert_text_equal(findings_items(&rig.findings)->instance_location, cases[index].place);
        rig_close(&rig);
    }
}

TEST(what_more_text_could_mend_is_waited_for) {
    static const char *const cases[][2] = {
        {"{'type':'integer'}", "1.5"},
        {"{'maximum':5}", "600"},
        {"{'pattern':'z'}", "'abc"},
        {"{'pattern':'^(?!x)(a|b)\\\\1\\\\b.'}", "'aa"},
        {"{'const':'\\ud83d\\ude00'}", "'\\ud83d\\ude0"},
        {"{'not':{'required':['a']},'minProperties':3}", "{'b':1"},
        {"{'if':{'required':['z']},'else':{'properties':{'a':false}}}", "{'a':1,"},
        {TAGGED, "{'v':1,"},
    };
    for (size_t index = 0; index < COUNT_OF(cases); index++) {
        Rig rig;
        rig_open(&rig, cases[index][0], DEFAULT_LIMITS);
        assert_int_equal(watch(&rig, cases[index][1]), WATCH_ALIVE);
        rig_close(&rig);
    }
}

TEST(a_syntax_error_has_the_readers_cause) {
    static const char *const cases[][2] = {
        {"[1,]", "a trailing comma"},
        {"[01", "a number with a leading zero"},
        {"[None", "Python's None; JSON has null"},
        {"{\u201C", "curly quotes; JSON needs straight double quotes"},
        {"'\\ud83d\\u12x", "\\u needs four hexadecimal digits"},
        {"'\xE0\x80", "invalid UTF-8; the text may be in another encoding"},
    };
    Rig rig;
    rig_open(&rig, "{}", DEFAULT_LIMITS);
    for (size_t index = 0; index < COUNT_OF(cases); index++) {
        watch(&rig, cases[index][0]);
        assert_int_equal(watcher_loss(rig.watcher), LOSS_SYNTAX);
        assert_string_equal(watcher_error(rig.watcher).cause, cases[index][1]);
    }
    rig_close(&rig);
}

TEST(limits_hold) {
    Limits limits = DEFAULT_LIMITS;
    limits.depth = 2;
    limits.record_bytes = 8;
    Rig rig;
    rig_open(&rig, "{}", limits);
    assert_int_equal(watch(&rig, "[[1234]] and more"), WATCH_WHOLE);
    watch(&rig, "[[[");
    assert_int_equal(watcher_loss(rig.watcher), LOSS_LIMIT);
    watch(&rig, "[[12345]]");
    assert_int_equal(watcher_loss(rig.watcher), LOSS_LIMIT);
    rig_close(&rig);
}

TEST(a_recursive_union_is_followed_to_any_depth) {
    Rig rig;
    rig_open(&rig,
             "{'anyOf':[{'type':'array','items':{'$ref':'#'}},"
             "{'type':'array','items':{'$ref':'#'},'maxItems':5}]}",
             DEFAULT_LIMITS);
    char text[302] = {0};
    memset(text, '[', 300);
    assert_int_equal(watch(&rig, text), WATCH_ALIVE);
    text[300] = '1';
    assert_int_equal(watch(&rig, text), WATCH_LOST);
    rig_close(&rig);
}

TEST(the_partial_value_is_json) {
    static const char *const cases[][2] = {
        {" 1", ""},         {"{'a':[1,2", "{'a':[1]}"}, {"{'a':1,'b", "{'a':1}"},
        {"{'a': tr", "{}"}, {"['x\\u00", "['x']"},      {"['x\xC3", "['x']"},
        {"[[], ", "[[]]"},  {"'\\ud83d", "''"},         {" [1] x", "[1]"},
    };
    Rig rig;
    rig_open(&rig, "{}", DEFAULT_LIMITS);
    for (size_t index = 0; index < COUNT_OF(cases); index++) {
        Buffer partial = buffer_make(&system_allocator);
        watch(&rig, cases[index][0]);
        watcher_write_partial(rig.watcher, &partial);
        assert_quoted(buffer_text(&partial), cases[index][1]);
        buffer_free(&partial);
    }
    rig_close(&rig);
}

TEST(only_closed_and_valid_elements_are_given) {
    Rig rig;
    rig_open(&rig, "{'properties':{'rows':{'items':{'required':['a']}}}}", DEFAULT_LIMITS);
    watch(&rig, "{'other':[1],'rows':[{'a': [1]}, 7, {'b':2}");
    WatchElement element;
    assert_true(watcher_next_element(rig.watcher, &element));
    assert_text_equal(element.pointer, "/rows/0");
    assert_quoted(element.json, "{'a': [1]}");
    assert_true(watcher_next_element(rig.watcher, &element));
    assert_text_equal(element.pointer, "/rows/1");
    assert_false(watcher_next_element(rig.watcher, &element));
    rig_close(&rig);
}

TEST(a_lack_of_memory_is_told_and_leaks_nothing) {
    Rig rig;
    rig_open(&rig, TAGGED, DEFAULT_LIMITS);
    Status status = STATUS_NO_MEMORY;
    for (size_t ration = 0; status != STATUS_OK; ration++) {
        Rationed rationed = {.ration = ration};
        Allocator allocator = rationed_allocator(&rationed);
        WatchOptions options = {.limits = DEFAULT_LIMITS, .elements = TEXT("/*")};
        Watcher *watcher = watcher_create(&allocator, &options);
        if (watcher) {
            watcher_begin(watcher, rig.engine.roots[0]);
            assert_int_equal(feed(watcher, TEXT("{\"k\":\"a\",\"v\":1"), 3), WATCH_LOST);
            findings_clear(&rig.findings);
            status = watcher_explain(watcher, &rig.findings);
        }
        watcher_free(watcher);
        assert_int_equal(rationed.live, 0);
    }
    assert_string_equal(findings_items(&rig.findings)->code, "type");
    rig_close(&rig);
}

/* Returns whether the loss was explained only in general words. */
static bool compare_with_evaluator(Rig *rig, Buffer *text) {
    Parsed value;
    Outcome outcome = engine_outcome(&rig->engine, parse(&value, buffer_text(text)));
    bool passes = outcome == OUTCOME_VALID && value.document.duplicate_count == 0;
    parsed_free(&value);
    buffer_append_byte(text, ' ');
    assert_int_equal(watch(rig, buffer_string(text)), passes ? WATCH_WHOLE : WATCH_LOST);
    assert_int_equal(findings_count(&rig->findings) == 0, passes);
    return !passes && strcmp(findings_items(&rig->findings)->code, "schema") == 0;
}

TEST(random_values_end_as_the_evaluator_says) {
    Maker maker = {.seed = 17, .text = buffer_make(&system_allocator)};
    size_t vague = 0;
    for (size_t round = 0; round < 6000; round++) {
        Rig rig;
        buffer_clear(&maker.text);
        make_schema(&maker, 3);
        rig_open(&rig, buffer_string(&maker.text), DEFAULT_LIMITS);
        for (size_t count = 0; count < 12; count++) {
            buffer_clear(&maker.text);
            make_value(&maker, 3);
            vague += compare_with_evaluator(&rig, &maker.text);
        }
        rig_close(&rig);
    }
    buffer_free(&maker.text);
    assert_in_range(vague, 0, 0);
}

int main(void) {
    const struct CMUnitTest tests[] = {RUN(each_fault_stops_at_its_first_certain_byte),
                                       RUN(what_more_text_could_mend_is_waited_for),
                                       RUN(a_syntax_error_has_the_readers_cause),
                                       RUN(limits_hold),
                                       RUN(a_recursive_union_is_followed_to_any_depth),
                                       RUN(the_partial_value_is_json),
                                       RUN(only_closed_and_valid_elements_are_given),
                                       RUN(a_lack_of_memory_is_told_and_leaks_nothing),
                                       RUN(random_values_end_as_the_evaluator_says)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
