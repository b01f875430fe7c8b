"""Right answers, groups and comparisons of files are counted alike on every surface."""

import json
import subprocess
from html.parser import HTMLParser
from pathlib import Path

import pytest

import assay

SCHEMA = json.dumps({"required": ["kind"]})
CONTRACT = assay.Contract(SCHEMA)
OPTIONS = {"at": "/reply", "id": "/n", "expected": "/gold"}


def run_of(model, step):
    rows = (
        {
            "n": n,
            "model": model,
            "gold": json.dumps({"kind": "bug", "n": n}),
            "reply": {"kind": "bug" if n % step else "idea", "n": n} if n % 11 else "No.",
        }
        for n in range(600)
    )
    return "".join(json.dumps(row) + "\n" for row in rows)


@pytest.fixture
def paths(write, tmp_path):
    return [
        str(tmp_path / write(f"{name}.jsonl", run_of(name, step)))
        for name, step in (("old", 3), ("new", 7))
    ]


@pytest.mark.parametrize("grouping", [{}, {"group_by": "/model"}])
def test_every_surface_gives_the_commands_summaries(grouping, paths, run_command, serve, tmp_path):
    options = OPTIONS | grouping
    flags = [f"--{name.replace('_', '-')}={value}" for name, value in options.items()]
    run_command("check", SCHEMA, paths[0], *flags, "--summary", "checked")
    run_command("compare", SCHEMA, *paths, *flags, "--ignore", "/kind", "--summary", "compared")
    checked, compared = (json.loads((tmp_path / n).read_text()) for n in ("checked", "compared"))
    assert checked["expected"]["exact"] == sum(bool(n % 3 and n % 11) for n in range(600))
    assert [run["expected"]["rank"] for run in compared["runs"]] == [2, 1]

    file = CONTRACT.check_file(paths[0], **options)
    assert len(list(file)) == 600
    assert file.summary == checked
    assert CONTRACT.compare_files(paths, ignore=["/kind"], **options) == compared

    request = {"schema": json.loads(SCHEMA), "text": Path(paths[0]).read_text(), **options}
    assert serve().ask("/v1/batch", request).json["summary"] == checked

    script = Path(__file__).with_name("compare_files.mjs")
    command = ["node", script, SCHEMA, json.dumps(options | {"ignore": ["/kind"]}), *paths]
    assert json.loads(subprocess.check_output(command)) == [checked, compared]


@pytest.mark.parametrize("place", [0, 2])
def test_a_run_with_no_records_is_refused_by_name(place, paths, write, tmp_path):
    paths.insert(place, tmp_path / write("empty.jsonl", ""))
    with pytest.raises(assay.AssayError, match="no records") as raised:
        CONTRACT.compare_files(paths, **OPTIONS)
    assert raised.value.uri.endswith("empty.jsonl")


def test_a_comparison_of_nothing_is_refused(paths):
    with pytest.raises(ValueError, match="no files"):
        CONTRACT.compare_files([])
    with pytest.raises(assay.AssayError, match="group by"):
        CONTRACT.compare_files(paths, group_by="/absent")


def test_a_notebook_gets_tables_in_which_text_stays_text(write, tmp_path):
    name = "<script>alert(1)</script>&amp;"
    path = tmp_path / write("run.jsonl", run_of(name, 3) + run_of("new", 7))
    summary = CONTRACT.compare_files([path], group_by="/model", **OPTIONS)
    tags, texts = set(), []
    parser = HTMLParser()
    parser.handle_starttag = lambda tag, _: tags.add(tag)
    parser.handle_data = texts.append
    parser.feed(summary._repr_html_())
    assert tags == {"div", "table", "caption", "tr", "th", "td"}
    assert {name, "expected rank", "1200"} <= set(texts)
