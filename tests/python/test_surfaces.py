"""The command, C, the server, Python and JavaScript give one answer for the same bytes."""

import json
import subprocess
from pathlib import Path

import pytest

import assay

SCHEMA = json.dumps(
    {"type": "object", "required": ["city"], "properties": {"city": {"type": "string"}}}
)
GOOD = [{"city": city} for city in ("Lyon", "Porto", "Zürich")]


def response(*arguments):
    content = [
        {"type": "tool_use", "id": f"call{index}", "name": "weather", "input": value}
        for index, value in enumerate(arguments)
    ]
    return {"type": "message", "role": "assistant", "stop_reason": "tool_use", "content": content}


def lines(values, **layout):
    return "".join(json.dumps(value, ensure_ascii=False, **layout) + "\n" for value in values)


# A file's name and text, and the verdicts that it must get.
FILES = [
    ("pretty.json", lines(GOOD, indent=2), "pass pass pass"),
    ("cut.json", lines(GOOD, indent=2)[:-9], "pass pass fail"),
    ("cut.jsonl", lines(GOOD)[:-4], "pass pass fail"),
    (
        "windows.jsonl",
        "\ufeff" + lines([*GOOD, {}]).replace("\n", "\r\n\r\n"),
        "pass pass pass fail",
    ),
    ("calls.jsonl", lines([response(*GOOD), response({"city": 1})]), "pass pass pass fail"),
    ("calls", lines([response(GOOD[0], {"city": ["Lyon"]})], indent=4), "pass fail"),
    ("reply.txt", 'Here it is:\n```json\n{"city": "Lyon"}\n```\n', "pass"),
]


def output_of(*command):
    return subprocess.run(command, capture_output=True, check=False, timeout=60).stdout


@pytest.mark.parametrize(("name", "text", "verdicts"), FILES, ids=[file[0] for file in FILES])
def test_every_surface_gives_the_commands_records_and_summary(
    run_command, program, serve, write, monkeypatch, tmp_path, name, text, verdicts
):
    monkeypatch.chdir(tmp_path)
    run = run_command("check", SCHEMA, write(name, text), "--json", "--summary", "summary")
    assert run.column("verdict") == verdicts.split()
    expected = {"results": run.records, "summary": json.loads(Path("summary").read_text())}

    in_c = output_of(program.parent / "examples/example_check_file_static", SCHEMA, name)
    *results, summary = map(json.loads, in_c.splitlines())
    assert {"results": results, "summary": summary} == expected

    request = {"schema": json.loads(SCHEMA), "text": text, "name": name}
    assert serve().ask("/v1/batch", request).json == expected

    script = Path(__file__).with_name("check_file.mjs")
    assert json.loads(output_of("node", script, SCHEMA, name)) == expected

    file = assay.Contract(SCHEMA).check_file(name)
    results = [result.to_dict() for result in file]
    assert {"results": results, "summary": file.summary} == expected


def test_every_surface_compares_a_responses_calls_one_by_one(run_command, serve, write):
    runs = [response(*GOOD[:2]), response(*GOOD[:2]), response(*GOOD)]
    items = run_command("compare", SCHEMA, write("runs.jsonl", lines(runs)), "--json").records
    expected = [(item["consistency"], len(item["missing"])) for item in items]
    assert expected == [("stable", 0), ("stable", 0), ("not_comparable", 2)]

    request = {"schema": json.loads(SCHEMA), "runs": [{"response": run} for run in runs]}
    answer = serve().ask("/v1/compare", request).json
    assert [(item["consistency"], len(item["missing"])) for item in answer["items"]] == expected
    assert answer["consistency"] == "drift"

    comparison = assay.Contract(SCHEMA).compare(runs, envelope="auto")
    assert [(item.consistency, len(item.missing)) for item in comparison.items] == expected
    inputs = [[run["input"] for run in item.runs] for item in comparison.items]
    assert inputs == [[0, 1, 2], [0, 1, 2], [2]]
    assert comparison.consistency == "drift"
