/* assay scan: injection shapes in any plain text. */
#include "cli/commands.h"
#include "cli/commands/judge.h"

/* Each input is one text, whatever its name, and of the contract only the policy matters. */
static ExitStatus run_scan(const Settings *given) {
    Settings settings = *given;
    settings.subject = "true";
    settings.input_format = INPUT_TEXT;
    settings.reading.envelope = ENVELOPE_NONE;
    return judge_inputs(&settings, JOB_SCAN);
}

const Command command_scan = {
    .name = "scan",
    .bit = COMMAND_SCAN,
    .arguments = "[FILE...]",
    .summary = "Search any plain text for shapes of prompt injection",
    .examples = "  assay scan page.html notes.md --policy policy.yaml\n"
                "  fetch-ticket 7 | assay scan --fail-on review --json\n",
    .run = run_scan,
};
