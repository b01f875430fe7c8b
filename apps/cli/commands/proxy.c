/* assay proxy: stands between an MCP client and a server on standard input and output. */
#include "cli/commands/processes.h"

const Command command_proxy = {
    .name = "proxy",
    .bit = COMMAND_PROXY,
    .arguments = "-- SERVER [ARG...]",
    .summary = "Guard an MCP server: check each call before it, and each result after it",
    .examples = "  assay proxy --policy policy.yaml --log decisions.jsonl -- python server.py\n",
    .run = proxy_run,
};
