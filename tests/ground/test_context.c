/* Finding values in their source. */
#include "support/support.h"

#include "ground/context.h"
#include "support/rationed.h"
#include "json/reader.h"

typedef struct {
    const char *value; /* As JSON, with ' for ". */
    const char *source;
    GroundKind kind;
    const char *text; /* What the match must show, if it matters. */
} Row;

static const Row rows[] = {
    {"'Ada'", "ada or Ada.", GROUND_EXACT, "Ada"},
    {"'(Acme Inc.)'", "by (Acme Inc.) of", GROUND_EXACT, "(Acme Inc.)"},
    {"'★★★'", "Rated ★★★", GROUND_EXACT, "★★★"},
    {"'mg'", "500mg", GROUND_EXACT, "mg"},
    {"'A12'", "Ada,A12,2019", GROUND_EXACT, "A12"},
    {"'東京'", "私は東京に住む", GROUND_EXACT, "東京"},
    {"'Cafe Strasse'", "im CAFÉ Straße!", GROUND_NORMALISED, "CAFÉ Straße"},
    {"'café'", "cafe\xCC\x81 noir", GROUND_NORMALISED, "cafe\xCC\x81"},
    {"'ABC-123'", "ＡＢＣ１２３", GROUND_NORMALISED, "ＡＢＣ１２３"},
    {"'ガス'", "ｶﾞｽ代", GROUND_NORMALISED, "ｶﾞｽ"},
    {"'Αθηνα'", "στην ΑΘΉΝΑ", GROUND_NORMALISED, "ΑΘΉΝΑ"},
    {"'international office'", "inter-\nnational\n> oﬃce", GROUND_NORMALISED, NULL},
    {"'Smith and Sons'", "“Smith & Sons”", GROUND_NORMALISED, "Smith & Sons"},
    {"'5551234567'", "call (555) 123-4567", GROUND_NORMALISED, NULL},
    {"'555-123-4567'", "call 555.123.4567", GROUND_NORMALISED, NULL},
    {"'1200 units'", "1,200 units", GROUND_NORMALISED, NULL},
    {"'Ada@Example.com'", "<ada@example.com>", GROUND_NORMALISED, "ada@example.com"},
    {"'The tenant [...] 30 days'", "The tenant pays in 30 days.", GROUND_ELLIPSIS,
     "The tenant pays in 30 days"},
    {"'Modern Hardware Trading Company'", "MODERN SOFTWARE TRADING COMPANY", GROUND_MISSING, NULL},
    {"'Modern Hardware Trading Company'", "to MODERN HARDWARE TRADlNG COMPNY 5", GROUND_APPROXIMATE,
     "MODERN HARDWARE TRADlNG COMPNY"},
    {"'Golden Store'", "G0LDEN STORE", GROUND_APPROXIMATE, NULL},
    {"1200.5", "Total 1,200.50", GROUND_NUMBER, NULL},
    {"'2019-03-09'", "on 9 March 2019", GROUND_DATE, NULL},
    {"'15:30'", "at 3:30 pm", GROUND_TIME, NULL},
    {"12", "in 2012, 12.5 or 3.12", GROUND_MISSING, NULL},
    {"'12'", "in 2012, 12.5 or 3.12", GROUND_MISSING, NULL},
    {"'125 kg'", "12.5 kg", GROUND_MISSING, NULL},
    {"'low of 5 C'", "low of -5 C", GROUND_MISSING, NULL},
    {"'-5 C'", "5 C", GROUND_MISSING, NULL},
    {"'10.1.11.20'", "10.11.1.20", GROUND_MISSING, NULL},
    {"'Ann'", "Anna and Joann", GROUND_MISSING, NULL},
    {"'meat'", "meet me at six", GROUND_MISSING, NULL},
    {"','", "failed, again", GROUND_MISSING, NULL},
    {"'C++'", "C and Go", GROUND_MISSING, NULL},
    {"'Joan Smith'", "Dear John Smith,", GROUND_MISSING, "John Smith"},
    {"'INV-2024-00018'", "No. INV-2024-00013.", GROUND_MISSING, "INV-2024-00013"},
    {"'smith@example.com'", "john.smith@example.com", GROUND_MISSING, NULL},
    {"'johnsmith@example.com'", "john.smith@example.com", GROUND_MISSING, NULL},
    {"'payment is due within 30 days of delivery'", "payment is due within 60 days of delivery",
     GROUND_MISSING, NULL},
    {"'the supplier is liable for all damages'", "the supplier is not liable for all damages",
     GROUND_MISSING, NULL},
    {"'revenue will increase in the next quarter'", "revenue will decrease in the next quarter",
     GROUND_MISSING, NULL},
    {"'30 days … the tenant'", "The tenant pays in 30 days.", GROUND_MISSING, NULL},
    {"'Ada'", "", GROUND_MISSING, ""},
};

static const JsonValue *parse(JsonReader *reader, const char *quoted) {
    char json[128];
    size_t length = strlen(quoted);
    assert_true(length < sizeof json);
    for (size_t at = 0; at < length; at++) {
        json[at] = (char)(quoted[at] == '\'' ? '"' : quoted[at]);
    }
    JsonDocument document;
    JsonError error;
    assert_int_equal(json_read(reader, (Text){json, length}, &document, &error), STATUS_OK);
    return document.root;
}

static GroundMatch find(Context *context, const char *value) {
    JsonReader reader = json_reader_make(&system_allocator, 0, 8);
    GroundMatch match;
    assert_int_equal(context_find(context, parse(&reader, value), &match), STATUS_OK);
    json_reader_free(&reader);
    return match;
}

TEST(each_spelling_is_found_and_no_other_value) {
    Context *context = context_new(&system_allocator);
    for (const Row *row = rows; row < rows + COUNT_OF(rows); row++) {
        assert_int_equal(context_set_text(context, text_from_string(row->source)), STATUS_OK);
        GroundMatch match = find(context, row->value);
        if (match.kind != row->kind) {
            fail_msg("%s in \"%s\" is %s", row->value, row->source, ground_kind_name(match.kind));
        }
        if (row->text) {
            assert_text_equal(match.text, row->text);
        }
    }
    context_free(context);
}

TEST(a_value_lies_within_one_string_or_number_of_json) {
    JsonReader reader = json_reader_make(&system_allocator, 0, 8);
    Context *context = context_new(&system_allocator);
    const char *source =
        "[{'name': 'the tenant Ada'}, 'pays rent', 7.50, 'so the tenant then pays']";
    assert_int_equal(context_set_json(context, parse(&reader, source)), STATUS_OK);
    assert_int_equal(find(context, "'name'").kind, GROUND_MISSING);
    assert_int_equal(find(context, "'Ada pays'").kind, GROUND_MISSING);
    assert_int_equal(find(context, "'the tenant ... rent'").kind, GROUND_MISSING);
    assert_text_equal(find(context, "7.5").text, "7.50");
    GroundMatch match = find(context, "'the tenant ... pays'");
    assert_int_equal(match.start, 3);
    Buffer pointer = buffer_make(&system_allocator);
    context_append_pointer(context, &match, &pointer);
    assert_text_equal(buffer_text(&pointer), "/3");
    buffer_free(&pointer);
    context_free(context);
    json_reader_free(&reader);
}

TEST(a_search_that_runs_out_of_steps_finds_nothing) {
    Buffer source = buffer_make(&system_allocator);
    for (size_t count = 0; count < 200000; count++) {
        buffer_append_string(&source, "a ");
    }
    Context *context = context_new(&system_allocator);
    assert_int_equal(context_set_text(context, buffer_text(&source)), STATUS_OK);
    /* Every place agrees with this address up to its last sign. */
    GroundMatch match = find(context, "'aaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaa@a-a'");
    assert_int_equal(match.kind, GROUND_MISSING);
    assert_true(match.capped);
    buffer_free(&source);
    context_free(context);
}

TEST(a_failed_allocation_is_a_status_and_the_search_can_be_repeated) {
    JsonReader reader = json_reader_make(&system_allocator, 0, 8);
    for (const Row *row = rows; row < rows + COUNT_OF(rows); row++) {
        const JsonValue *value = parse(&reader, row->value);
        Status status = STATUS_NO_MEMORY;
        for (size_t ration = 0; status != STATUS_OK; ration++) {
            Rationed rationed = {.ration = ration};
            Allocator allocator = rationed_allocator(&rationed);
            Context *context = context_new(&allocator);
            if (context && context_set_text(context, text_from_string(row->source)) == STATUS_OK) {
                GroundMatch match;
                status = context_find(context, value, &match);
                assert_int_equal(match.kind, status == STATUS_OK ? row->kind : GROUND_MISSING);
                rationed.ration = SIZE_MAX;
                assert_int_equal(find(context, row->value).kind, row->kind);
            }
            context_free(context);
            assert_int_equal(rationed.live, 0);
        }
    }
    json_reader_free(&reader);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        RUN(each_spelling_is_found_and_no_other_value),
        RUN(a_value_lies_within_one_string_or_number_of_json),
        RUN(a_search_that_runs_out_of_steps_finds_nothing),
        RUN(a_failed_allocation_is_a_status_and_the_search_can_be_repeated),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
