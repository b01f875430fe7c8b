/* Searches plain text for injection shapes. The text is read as one JSON string, so that the
 * injection layer gives the same answer for it as for that string within a reply. */
#include "gate/pipeline.h"
#include "text/utf8.h"
#include "json/writer.h"

/* NULL if the text could not be read, which is then noted. */
static const JsonDocument *read_as_string(Checker *checker, Text text) {
    Buffer *quoted = &checker->canonical_scratch;
    buffer_clear(quoted);
    json_write_string(quoted, text);
    Parse *parse = &checker->parses[LEVEL_RECORD];
    JsonError error;
    Status status = quoted->failed
                        ? STATUS_NO_MEMORY
                        : json_read(&parse->reader, buffer_text(quoted), &parse->document, &error);
    if (status == STATUS_NO_MEMORY) {
        checker->is_out_of_memory = true;
    } else if (status != STATUS_OK) {
        result_refuse(checker, REPLY_LIMIT_EXCEEDED, 0, "the text is too large to search");
    }
    return status == STATUS_OK ? &parse->document : NULL;
}

static void search(Checker *checker, const JsonDocument *document) {
    checker->findings.document = document;
    checker->findings.root = document->root;
    signal_filter_begin(&checker->filter, document->root);
    InjectionScanner *scanner = judge_injection_scanner(checker);
    checker->is_out_of_memory |= !scanner ||
                                 injection_check_text(scanner, document->root, &checker->filter,
                                                      &checker->findings) != STATUS_OK ||
                                 signal_filter_failed(&checker->filter);
}

void scan_run(Checker *checker) {
    Text text = checker->run.record->text;
    result_begin(checker, NULL);
    size_t sound_length = utf8_valid_length(text);
    if (sound_length < text.length) {
        result_refuse(checker, REPLY_SYNTAX, sound_length, "the text is not UTF-8");
    } else {
        const JsonDocument *document = read_as_string(checker, text);
        if (document) {
            search(checker, document);
        }
    }
    result_deliver(checker, (Origin){0, false});
}

static void leave_result(void *context, const Result *result) {
    (void)context;
    (void)result;
}

const Result *checker_scan(Checker *checker, Text text) {
    checker->scanned = (Record){.text = text, .position = FIRST_POSITION};
    Status status =
        checker_run(checker, JOB_SCAN, &checker->scanned, (ResultSink){leave_result, NULL});
    checker->scanned.text = NO_TEXT; /* The caller may free it now. */
    return status == STATUS_OK ? &checker->result : NULL;
}
