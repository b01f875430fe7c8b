"""Writes the OpenAPI document and the MCP server's list of tools from schemas/.

Usage: generate_service.py [--check]   With --check it only tells whether both are up to date.
"""

import json
import sys
from pathlib import Path
from typing import Any

Json = dict[str, Any]

ROOT = Path(__file__).resolve().parent.parent
SCHEMA_OPERATIONS = ("lint", "convert", "diff")
OPERATIONS = (
    "check",
    "validate",
    "compare",
    "cases",
    "batch",
    "hash",
    "verify",
    "scan",
    *SCHEMA_OPERATIONS,
)
MCP_OPERATIONS = ("check", "compare", "cases", "scan", *SCHEMA_OPERATIONS)
TOOLS = ("json-schema-output-validate", "contract-cases")
REFUSALS = {
    "400": "The request is malformed, or over a tool's limit",
    "401": "The bearer token is missing or wrong",
    "403": "The Host or the Origin is foreign",
    "404": "There is no such contract",
    "413": "The body is too large",
    "415": "The body is compressed",
    "422": "The schema or the policy can't be used, or there is no answer within the limits "
    "on steps, time and memory",
    "503": "The server is at its limit of connections or memory; try again",
}


def inlined(schema: Any, root: Json) -> Any:
    """Many clients of MCP follow no references."""
    if isinstance(schema, list):
        return [inlined(item, root) for item in schema]
    if not isinstance(schema, dict):
        return schema
    if "$ref" in schema:
        return inlined(root["$defs"][schema["$ref"].removeprefix("#/$defs/")], root)
    dropped = ("$defs", "$id", "$schema")
    return {name: inlined(value, root) for name, value in schema.items() if name not in dropped}


def load(name: str) -> Json:
    document: Json = json.loads((ROOT / "schemas" / f"{name}.json").read_text())
    return document


def whole(document: Json) -> Json:
    schema: Json = inlined(document, document)
    return schema


def definition(file: str, name: str) -> Json:
    document = load(file)
    schema: Json = inlined(document["$defs"][name], document)
    return schema


def response_of(operation: str) -> Json:
    is_result = operation in ("check", "validate", "scan")
    return whole(load("result")) if is_result else definition("responses", operation)


def exactly_one(request: Json, names: tuple[str, ...]) -> Json:
    return {"oneOf": [{"required": [name]} for name in names if name in request["properties"]]}


def request_of(operation: str) -> Json:
    """With the rules that the service checks in code, since a host may supply those parts."""
    request = definition("requests", operation)
    rules = [exactly_one(request, ("text", "instance", "response"))]
    if operation != "verify":
        rules.append(exactly_one(request, ("schema", "contract")))
    if operation == "diff":
        return request | {"required": ["old", "new"]}
    return request | {"allOf": [rule for rule in rules if rule["oneOf"]]}


def answers(schema: Json, media_type: str = "application/json") -> Json:
    error = {"application/json": {"schema": {"$ref": "#/components/schemas/error"}}}
    refusals = {
        status: {"description": text, "content": error} for status, text in REFUSALS.items()
    }
    return {
        "200": {"description": "The answer", "content": {media_type: {"schema": schema}}}
    } | refusals


def post(name: str, description: str, request: Json, response: Json) -> Json:
    body = {"required": True, "content": {"application/json": {"schema": request}}}
    details = {"operationId": name, "description": description, "requestBody": body}
    return {"post": details | {"responses": answers(response)}}


def get(name: str, description: str, media_type: str = "application/json") -> Json:
    schema = {"type": "object" if media_type == "application/json" else "string"}
    details = {"operationId": name, "description": description}
    return {"get": details | {"responses": answers(schema, media_type)}}


def paths() -> Json:
    found = {}
    for operation in OPERATIONS:
        request = request_of(operation)
        found[f"/v1/{operation}"] = post(
            operation, request["description"], request, response_of(operation)
        )
    for name in TOOLS:
        tool = load(f"tools/{name}")
        wrapped = {
            "type": "object",
            "required": ["result"],
            "properties": {"result": whole(tool["output_schema"])},
        }
        found[tool["execute_url"]] = post(name, tool["description"], tool["input_schema"], wrapped)
        found[tool["execute_url"].removesuffix("/execute")] = get(
            f"describe-{name}", "The tool's limits and schemas"
        )
    return found | {
        "/v1/tools": get("tools", "The description of each tool"),
        "/v1/contracts": get("contracts", "The names of the contracts that the server has loaded"),
        "/healthz": get("health", "Whether the server is up; it needs no token"),
        "/metrics": get("metrics", "Counters for Prometheus", "text/plain"),
    }


def openapi() -> Json:
    description = (
        "A failed verdict is a 200. With the Content-Type application/x-ndjson, the body of a call "
        "is a request a line, and its response an answer or an error a line."
    )
    return {
        "openapi": "3.1.0",
        "info": {"title": "assay", "version": "1", "description": description},
        "security": [{}, {"bearer": []}],
        "paths": paths(),
        "components": {
            "schemas": {"error": definition("responses", "error")},
            "securitySchemes": {"bearer": {"type": "http", "scheme": "bearer"}},
        },
    }


def mcp_tool(name: str, description: str, request: Json, response: Json) -> Json:
    return {
        "name": name,
        "description": description,
        "inputSchema": {key: value for key, value in request.items() if key != "description"},
        "outputSchema": response,
        "annotations": {"readOnlyHint": True, "idempotentHint": True, "openWorldHint": False},
    }


def mcp_tools() -> Json:
    tools = []
    for operation in MCP_OPERATIONS:
        request = definition("requests", operation)
        tools.append(mcp_tool(operation, request["description"], request, response_of(operation)))
    for name in TOOLS:
        tool = load(f"tools/{name}")
        tools.append(
            mcp_tool(name, tool["description"], tool["input_schema"], whole(tool["output_schema"]))
        )
    return {"tools": tools}


def text_of(document: Json) -> str:
    members = ",\n".join(
        f"{json.dumps(name)}:{json.dumps(value)}" for name, value in document.items()
    )
    return f'{{"x-origin":"Generated by tools/generate_service.py",\n{members}}}\n'


def main() -> int:
    outputs = {"apps/server/openapi.json": openapi(), "apps/mcp/mcp_tools.json": mcp_tools()}
    for name, document in outputs.items():
        path = ROOT / name
        if "--check" not in sys.argv:
            path.write_text(text_of(document))
        elif path.read_text() != text_of(document):
            print(f"{name} is out of date; run tools/generate_service.py", file=sys.stderr)
            return 1
    return 0


if __name__ == "__main__":
    sys.exit(main())
