/* assay check: the whole gate. */
#include "cli/commands.h"
#include "cli/commands/judge.h"

static ExitStatus run_check(const Settings *settings) {
    return judge_inputs(settings, JOB_CHECK);
}

const Command command_check = {
    .name = "check",
    .bit = COMMAND_CHECK,
    .subject = "the schema",
    .arguments = "SCHEMA [INPUT...]",
    .summary = "Gate model output: is it whole JSON, valid, and not hollow",
    .examples = "  assay check review.schema.json runs.jsonl\n"
                "  assay check 'api.json#/$defs/review' reply.json --json\n"
                "  assay check review.schema.json runs/ --passed good.jsonl --failed retry.jsonl\n"
                "  assay check review.schema.json runs.jsonl --min-pass-rate 95% --junit ci.xml\n"
                "  curl -sN \"$URL\" -d @request.json | assay check --live review.schema.json\n"
                "  generate | assay check true --strict\n",
    .run = run_check,
};
