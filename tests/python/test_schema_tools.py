"""lint, convert and diff give the command's answer in Python, JavaScript, HTTP and MCP.

Python calls the functions of assay.h, so it stands for C too.
"""

import json
import subprocess
from pathlib import Path

import pytest

import assay

OLD = {"type": "object", "properties": {"size": {"type": "number", "maximum": 9}}}
NEW = {
    "type": "object",
    "properties": {"size": {"type": "integer"}, "day": {"type": "string", "format": "date"}},
}
RECURSIVE = {"type": "object", "properties": {"next": {"$ref": "#"}}}


def without_files(value):
    """Only the command gives an inline schema a place among files."""
    places = ("uri", "file", "source")
    if isinstance(value, list):
        return [without_files(item) for item in value]
    if isinstance(value, dict):
        return {name: without_files(part) for name, part in value.items() if name not in places}
    return value


def in_javascript(name, *arguments):
    command = ["node", Path(__file__).with_name("ask_about_schemas.mjs"), name]
    done = subprocess.run([*command, json.dumps(arguments)], capture_output=True, check=True)
    return json.loads(done.stdout)


@pytest.fixture
def in_services(run_command, serve):
    def ask(name, request):
        call = {"id": 1, "method": "tools/call", "params": {"name": name, "arguments": request}}
        result = run_command("mcp", stdin=json.dumps(call)).records[0]["result"]
        return [serve().ask(f"/v1/{name}", request).json, result["structuredContent"]]

    return ask


@pytest.mark.parametrize(
    ("name", "schema", "target", "verdict"),
    [
        ("lint", OLD, None, {"ok": True}),
        ("lint", OLD, "openai", {"ok": False}),
        ("convert", OLD, "anthropic", {"converted": True}),
        ("convert", RECURSIVE, "anthropic", {"converted": False}),
    ],
)
def test_lint_and_convert(run_command, in_services, name, schema, target, verdict):
    text = json.dumps(schema)
    targets = [target] if target else []
    [expected] = run_command(name, text, "--json", *(f"--for={each}" for each in targets)).records
    assert verdict.items() <= expected.items()
    answers = [
        getattr(assay, name)(text, *targets),
        in_javascript(name, text, *targets),
        *in_services(name, {"schema": schema} | ({"target": target} if target else {})),
    ]
    assert without_files(answers) == [without_files(expected)] * len(answers)


@pytest.mark.parametrize(
    ("flags", "options"),
    [
        ([], {}),
        (["--declared-only"], {"declared_only": True}),
        (["--formats", "assert"], {"formats": "assert"}),
    ],
)
def test_diff(run_command, in_services, flags, options):
    [expected] = run_command("diff", json.dumps(OLD), json.dumps(NEW), "--json", *flags).records
    assert expected["backward"]["verdict"] == "breaking"
    answers = [
        assay.diff(OLD, NEW, **options),
        in_javascript("diff", OLD, NEW, options),
        *in_services("diff", {"old": OLD, "new": NEW} | options),
    ]
    assert answers == [expected] * len(answers)


@pytest.mark.parametrize(("count", "stopped_at"), [(99, None), (120, 100)])
def test_diff_says_when_its_search_stopped(count, stopped_at):
    old, new = (
        {"properties": {f"p{index}": {"type": kind} for index in range(count)}}
        for kind in ("string", "null")
    )
    backward = assay.diff(old, new)["backward"]
    assert len(backward["witnesses"]) == (stopped_at or count)
    assert backward.get("stopped_at") == stopped_at


def test_questions_without_an_answer_are_refused(serve):
    with pytest.raises((assay.AssayError, ValueError), match="must be one of"):
        assay.lint(OLD, "nobody")
    with pytest.raises((assay.AssayError, ValueError), match="both schemas or in neither"):
        assay.diff(assay.Contract(OLD), assay.Contract(NEW, formats="assert"))
    with pytest.raises(TypeError, match="its own options"):
        assay.diff(assay.Contract(OLD), NEW, formats="assert")
    server = serve()
    for request in ({"old": OLD}, {"old": OLD, "new": {"city": "Lyon"}}):
        assert server.ask("/v1/diff", request).refusal == (400, "invalid_input")
    broken = server.ask("/v1/diff", {"old": OLD, "new": {"type": 5}})
    assert broken.json["error"]["details"]["request_location"] == "/new"
    assert server.ask("/v1/convert", {"schema": OLD}).refusal == (400, "invalid_input")
