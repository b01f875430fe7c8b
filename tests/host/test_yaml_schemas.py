"""Schema files in YAML, in UTF-16, or with comments."""

import pytest


def verdicts(assay, schema, *records):
    run = assay("validate", schema, "--json", "--input-format", "jsonl", stdin="\n".join(records))
    assert run.errors == ""
    return run.column("valid")


@pytest.mark.parametrize(
    ("yaml", "json"),
    [
        ("[no, on, 2027-04-09, 1_000, 0x, 0o8]", '["no","on","2027-04-09","1_000","0x","0o8"]'),
        ("[~, Null, TRUE, false, tRue, '1', ., 1e]", '[null,null,true,false,"tRue","1",".","1e"]'),
        ("[+1, 012, -.5, 1., 1.e+2, 0x1F, 0o17, 0x0]", "[1,12,-0.5,1,100,31,15,0]"),
        ("[0x10000000000000001, 9007199254740993]", "[18446744073709551617,9007199254740993]"),
        ("[!!str 1, !!int '2', !!float 3, ! 4, !!null '', !!seq []]", '["1",2,3,"4",null,[]]'),
        (
            "{200: a, true: b, 1.0: c, '<<': d, e: }",
            '{"200":"a","true":"b","1.0":"c","<<":"d","e":null}',
        ),
        ('"a\\0\\u00e9\\""', '"a\\u0000é\\""'),
        ("|\n  a\n  b\n", '"a\\nb\\n"'),
        ("[&a 1, *a, &a [2], *a]", "[1,1,[2],[2]]"),
        ("{<<: [{a: 1, b: 1}, {b: 2, <<: {c: 2}}], a: 3}", '{"a":3,"b":1,"c":2}'),
    ],
)
def test_values_mean_what_yaml_1_2_says(assay, write, yaml, json):
    assert verdicts(assay, write("s.YML", f"const: {yaml}"), json, "0") == [True, False]


@pytest.mark.parametrize(
    ("yaml", "place", "cause"),
    [
        ("maximum: -.inf", "1:10", "infinity"),
        ("200: a\n'200': b", "2:1", "appears twice"),
        ("a: !Ref b", "1:4", "tag"),
        ("a: !!int 1.5", "1:4", "doesn't fit"),
        ("a: *b", "1:4", "no anchor"),
        ("a: &b [*b]", "1:8", "its own anchor"),
        ("<<: 1", "1:5", "only mappings"),
        ("[a]: 1", "1:1", "can't be a key"),
        ("a: 1\n b: 2", "2:3", "invalid YAML"),
        (b"a: 1\nb: \xff", "2:4", "UTF-8"),
        ("a: 1\n---\nb: 2", "3:1", "second"),
        ("# nothing", "1:1", "no YAML document"),
        pytest.param("[" * 1_000_000, "1:1001", "nested", id="deep"),
        ("title: é€\nproperties:\n  é:\n    minLength: few", "4:16", "/minLength"),
    ],
)
def test_an_error_names_its_place_in_the_yaml(assay, write, yaml, place, cause):
    run = assay("validate", write("s.yaml", yaml), stdin="1")
    assert run.status == 3
    assert run.errors.startswith(f"s.yaml:{place}: error: ")
    assert cause in run.errors


@pytest.mark.parametrize(
    ("level", "cause"),
    [("[@, @, @, @]", "repeat too much"), ("[" * 50 + "@" + "]" * 50, "nested")],
)
def test_aliases_cannot_expand_without_bound(assay, write, level, cause):
    lines = [f"a{n + 1}: &a{n + 1} " + level.replace("@", f"*a{n}") for n in range(40)]
    run = assay("validate", write("s.yaml", "\n".join(["a0: &a0 x", *lines])), stdin="1")
    assert run.status == 3
    assert cause in run.errors


@pytest.mark.parametrize("text", ["# part\nminLength: few", "# part\nminLength: .nan"])
def test_a_referenced_file_has_its_own_places(assay, write, text):
    write("part.yaml", text)
    assert "part.yaml:2:12: " in assay("validate", '{"$ref":"part.yaml"}', stdin="1").errors


def test_a_piped_mapping_is_yaml(assay, write):
    run = assay("validate", "/dev/stdin", write("a.json", "1.5"), stdin="# n\ntype: integer")
    assert run.status == 1


@pytest.mark.parametrize(
    ("name", "text"), [("s", "404: Not Found"), ("s", '{"const": NaN}'), ("s.json", "type: null")]
)
def test_other_text_is_not_taken_for_yaml(assay, write, name, text):
    assert assay("validate", write(name, text), stdin="1").status == 3


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16-le", "utf-16-be"])
@pytest.mark.parametrize("name", ["s.json", "s.yaml"])
def test_a_byte_order_mark_names_the_encoding(assay, write, name, encoding):
    write(name, '\ufeff{"const": "é😀"}\r\n'.encode(encoding))
    assert verdicts(assay, name, '"é😀"', '"é"') == [True, False]


def test_an_inline_schema_may_have_comments_and_trailing_commas(assay):
    assert verdicts(assay, '{/* é */ "enum": ["//",],}', '"//"', "1") == [True, False]
    assert ":1:22: " in assay("validate", '{/* é */ "minLength":"a"}', stdin="1").errors
