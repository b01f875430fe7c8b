"""The SCHEMA argument, references to other files, and schemas that can't be used."""

import os

import pytest

INTEGER = {"type": "integer"}


def takes_only_integers(assay, *arguments):
    run = assay("validate", *arguments, "--json", stdin='1\n"a"\n')
    assert run.errors == ""
    return run.column("valid") == [True, False]


def test_a_pointer_picks_a_schema_within_a_file(assay, write):
    write("a#b.json", {"$defs": {"a b": {"$ref": "#/$defs/c"}, "c": INTEGER}})
    assert takes_only_integers(assay, "a#b.json#/$defs/a%20b")
    assert assay("validate", "a#b.json#/$defs/d", stdin="1").status == 3


def test_a_byte_order_mark_and_comments_are_allowed(assay, write):
    assert takes_only_integers(assay, write("s.json", '\ufeff// count\n{"type":"integer",}'))


@pytest.mark.parametrize("identity", [{}, {"$id": "https://example.com/v1/main/root.json"}])
def test_neighbours_are_found_without_options(assay, write, identity):
    write("my 100%/main/root.json", {**identity, "$ref": "parts/first.json"})
    write("my 100%/main/parts/first.json", {"$ref": "../../common/second.json"})
    write("my 100%/common/second.json", INTEGER)
    assert takes_only_integers(assay, "my 100%/main/root.json")


def test_an_inline_schema_refers_from_the_working_folder(assay, write):
    write("count.json", INTEGER)
    assert takes_only_integers(assay, '{"$ref":"count.json"}')


def test_the_longest_prefix_resolves(assay, write):
    write("near/c.json", INTEGER)
    write("far/b/c.json", {})
    options = ["--resolve=https://example.com/b/=near", "--resolve=https://example.com/=far"]
    assert takes_only_integers(assay, '{"$ref":"https://example.com/b/c.json"}', *options)


def test_an_unknown_uri_is_refused_with_advice(assay):
    run = assay("validate", '{"$ref":"https://example.com/a.json"}', stdin="1")
    assert run.status == 3
    assert "--resolve" in run.errors


def test_only_regular_files_are_referenced(assay, tmp_path):
    os.mkfifo(tmp_path / "pipe.json")
    run = assay("validate", '{"$ref":"pipe.json"}', stdin="1")
    assert run.status == 3
    assert "not a regular file" in run.errors


def test_an_error_gives_file_line_column_and_pointer(assay, write):
    write("s.json", '{\n  "properties": {\n    "a": {"minimum": "1"}}}')
    run = assay("check", "s.json", stdin="1")
    assert (run.status, run.out) == (3, "")
    assert run.errors.startswith("s.json:3:22: error: /properties/a/minimum: ")


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        (["missing.json"], "missing.json"),
        (['{"type":'], "<schema>:1:9"),
        (["s.json", "--max-schema-bytes=4"], "--max-schema-bytes"),
    ],
)
def test_an_unusable_schema_exits_with_3(assay, write, arguments, words):
    write("s.json", INTEGER)
    run = assay("check", *arguments, stdin="1")
    assert run.status == 3
    assert words in run.errors


@pytest.mark.parametrize("root", [{"type": "object", "note": "A map"}, {"maxLength": 0}])
def test_below_a_pointer_the_root_is_still_that_of_the_file(assay, write, root):
    part = {"anyOf": [{"type": "string"}, {"type": "array", "items": {"$ref": "#"}}]}
    write("map.json", {**root, "additionalProperties": part})
    run = assay("validate", "map.json#/additionalProperties", "--json", stdin='["x"]\n[{}]')
    assert run.column("valid") == [False, True]


def test_a_file_of_named_schemas_may_use_keywords_as_names(assay, write):
    count = {"$ref": "#/$defs/count", "$defs": {"count": INTEGER}}
    write("all.json", {"items": {"type": "array"}, "type": {"enum": ["a"]}, "count": count})
    assert takes_only_integers(assay, "all.json#/count")


@pytest.mark.parametrize("order", [1, -1])
def test_an_id_is_found_whichever_reference_comes_first(assay, write, order):
    write("money.json", {"$id": "https://example.com/money", **INTEGER})
    references = [{"$ref": "money.json"}, {"$ref": "https://example.com/money"}]
    assert takes_only_integers(assay, write("s.json", {"allOf": references[::order]}))
