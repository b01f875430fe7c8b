/* assay verify: holds receipts to the values that they are said to be for. */
#include "cli/commands.h"
#include "cli/commands/verify_entries.h"
#include "cli/host_options.h"
#include "host/keys/signing.h"
#include "report/result_text.h"
#include "report/terminal.h"
#include "json/writer.h"

typedef struct {
    const Settings *settings;
    Verifier verifier;
    Contract bound;  /* Of --schema and --policy. */
    Buffer receipts; /* VerifyEntry */
    Buffer inputs;
    Digest context; /* Of --context, for receipts that stand beside their values. */
} Verification;

static void write_outcome(Buffer *out, const Settings *settings, const VerifyEntry *entry,
                          const char *fault) {
    size_t start = out->length;
    if (settings->is_json) {
        buffer_append_string(out, "{\"source\":");
        json_write_string(out, entry->source);
        json_write_count_member(out, "line", entry->line);
        buffer_format(out, ",\"verified\":%s", fault ? "false" : "true");
        json_write_text_member(out, "reason", text_from_string(fault));
        terminal_escape_from(out, start);
        buffer_append_string(out, "}\n");
    } else if (fault) {
        report_place(out, entry->source, (Position){entry->line, 1});
        buffer_format(out, "not verified: %s\n", fault);
    }
}

static const char *fault_at(const Verification *verification, size_t index, bool has_inputs) {
    if (index >= BUFFER_COUNT(&verification->receipts, VerifyEntry)) {
        return "there is no receipt left for this value";
    }
    const ReceiptSubject *claimed =
        &BUFFER_ITEMS(&verification->receipts, VerifyEntry)[index].subject;
    if (!has_inputs) {
        return claimed->fault ? claimed->fault
                              : receipt_context_mismatch(claimed, verification->context);
    }
    if (index >= BUFFER_COUNT(&verification->inputs, VerifyEntry)) {
        return "there is no value left for this receipt";
    }
    return receipt_mismatch(claimed,
                            &BUFFER_ITEMS(&verification->inputs, VerifyEntry)[index].subject);
}

static ExitStatus report(const Verification *verification, bool has_inputs) {
    const Settings *settings = verification->settings;
    size_t input_count = BUFFER_COUNT(&verification->inputs, VerifyEntry);
    size_t count = BUFFER_COUNT(&verification->receipts, VerifyEntry);
    count = input_count > count ? input_count : count;
    size_t failed = 0;
    Buffer out = buffer_make(&system_allocator);
    for (size_t index = 0; index < count; index++) {
        const Buffer *named = index < input_count ? &verification->inputs : &verification->receipts;
        const char *fault = fault_at(verification, index, has_inputs);
        failed += fault != NULL;
        write_outcome(&out, settings, &BUFFER_ITEMS(named, VerifyEntry)[index], fault);
    }
    if (!settings->is_json) {
        buffer_format(&out, "%zu checked: %zu verified, %zu failed\n", count, count - failed,
                      failed);
    }
    bool is_written = settings->is_quiet || console_write(&out);
    buffer_free(&out);
    if (!is_written) {
        return EXIT_TROUBLE;
    }
    return failed == 0 ? EXIT_PASSED : EXIT_FAILED;
}

typedef struct {
    bool has_call;
    bool lacks_value; /* Some sound receipt does not stand beside its value. */
} Survey;

static Survey survey_receipts(const Buffer *receipts) {
    Survey survey = {false, false};
    for (size_t index = 0; index < BUFFER_COUNT(receipts, VerifyEntry); index++) {
        const ReceiptSubject *claimed = &BUFFER_ITEMS(receipts, VerifyEntry)[index].subject;
        survey.has_call |= claimed->tool.is_known;
        survey.lacks_value |= !claimed->fault && !claimed->is_beside_value;
    }
    return survey;
}

static bool read_inputs(Verification *verification, bool has_call) {
    const Settings *settings = verification->settings;
    if (settings->schema_path) {
        return verify_read_inputs(settings, &verification->bound, &verification->inputs);
    }
    Contract finder;
    bool is_read = receipt_compile_finder(&finder, &system_allocator, *settings_limits(settings),
                                          has_call) == STATUS_OK &&
                   verify_read_inputs(settings, &finder, &verification->inputs);
    contract_free(&finder);
    return is_read;
}

/* False, with a complaint, if memory ran out. */
static bool digest_context(const Settings *settings, Digest *digest) {
    ContextCache cache = context_cache_make(&system_allocator, settings_limits(settings)->depth);
    digest->is_known = context_cache_load(&cache, settings->reading.context, true) == STATUS_OK &&
                       context_cache_digest(&cache, digest->bytes);
    context_cache_free(&cache);
    if (!digest->is_known) {
        complain("out of memory");
    }
    return digest->is_known;
}

static ExitStatus verify(Verification *verification) {
    const Settings *settings = verification->settings;
    if (!verify_read_receipts(settings, &verification->verifier, &verification->receipts)) {
        return EXIT_TROUBLE;
    }
    if (settings->context_path && !digest_context(settings, &verification->context)) {
        return EXIT_TROUBLE;
    }
    Survey survey = survey_receipts(&verification->receipts);
    bool has_inputs =
        settings->has_named_inputs || survey.lacks_value || settings->reading.context_at.bytes;
    verification->bound.options.expects_calls |= survey.has_call;
    if (has_inputs && !read_inputs(verification, survey.has_call)) {
        return EXIT_TROUBLE;
    }
    return report(verification, has_inputs);
}

static ExitStatus verify_with_bindings(Verification *verification) {
    Settings naming = *verification->settings;
    naming.subject = naming.schema_path ? naming.schema_path : "true";
    ExitStatus exit_status = settings_compile(&verification->bound, &naming, &naming.contract);
    if (exit_status != EXIT_PASSED) {
        return exit_status;
    }
    ContractDigests digests;
    exit_status = EXIT_TROUBLE;
    if (receipt_digest_contract(&verification->bound, &digests)) {
        verification->verifier.contract = naming.schema_path ? &digests.contract : NULL;
        verification->verifier.policy = naming.policy_path ? &digests.policy : NULL;
        exit_status = verify(verification);
        verification->verifier.contract = verification->verifier.policy = NULL;
    }
    contract_free(&verification->bound);
    return exit_status;
}

static ExitStatus run_verify(const Settings *settings) {
    if (settings->key_paths.length == 0) {
        complain("verify needs --key, with a public key that you trust");
        return EXIT_TROUBLE;
    }
    Buffer keys = buffer_make(&system_allocator);
    Verification verification = {
        .settings = settings,
        .verifier = {.verify = public_keys_verify,
                     .context = &keys,
                     .tool = settings->reading.tool,
                     .accepts_review = settings->accepted == ACCEPT_REVIEW},
        .receipts = buffer_make(&system_allocator),
        .inputs = buffer_make(&system_allocator)};
    ExitStatus exit_status = public_keys_load(&keys, &settings->key_paths, &console_messenger)
                                 ? verify_with_bindings(&verification)
                                 : EXIT_TROUBLE;
    buffer_free(&verification.receipts);
    buffer_free(&verification.inputs);
    buffer_free(&keys);
    return exit_status;
}

const Command command_verify = {
    .name = "verify",
    .bit = COMMAND_VERIFY,
    .subject = "the receipt",
    .arguments = "--key PUB RECEIPT [INPUT...]",
    .summary = "Check that values have signed receipts that pass",
    .examples =
        "  assay verify --key gate.pub result.json reply.json\n"
        "  assay verify --key gate.pub --schema review.schema.json results.jsonl runs.jsonl\n"
        "  assay verify --key gate.pub passed.jsonl\n",
    .run = run_verify,
};
