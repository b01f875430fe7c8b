/* assay validate: JSON Schema alone. */
#include "cli/commands.h"
#include "cli/commands/judge.h"

static ExitStatus run_validate(const Settings *settings) {
    return judge_inputs(settings, JOB_VALIDATE);
}

const Command command_validate = {
    .name = "validate",
    .bit = COMMAND_VALIDATE,
    .subject = "the schema",
    .arguments = "SCHEMA [INPUT...]",
    .summary = "Validate against a JSON Schema, as specified and no more",
    .examples = "  assay validate order.schema.json orders.jsonl --formats assert\n"
                "  echo 3 | assay validate '{\"type\": \"integer\"}'\n",
    .run = run_validate,
};
