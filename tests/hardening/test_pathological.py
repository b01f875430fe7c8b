"""Costly inputs. Under caps on memory and CPU time, each ends in its verdict or a named limit."""

import gzip
import json
import resource
import subprocess

import pytest

MILLION = 1_000_000
MOST_BYTES = 1 << 30
MOST_SECONDS = 20
LIMIT = "limit_exceeded"


def doubling(keyword, leaf, steps=60):
    levels = {str(n): {keyword: [{"$ref": f"#/$defs/{n + 1}"}] * 2} for n in range(steps)}
    return {"$ref": "#/$defs/0", "$defs": {**levels, str(steps): leaf}}


def colliding_names():
    """Names of 16 bytes that get one or two hashes from name_tag, in src/json/name.h."""

    def top_bits(half, factor, plus=0):
        return (int.from_bytes(half.encode(), "little") + plus) * factor % 2**64 >> 40

    halves = [f"{number:08x}" for number in range(0, 2**32, 6007)]
    heads = {top_bits(half, 0x9E3779B97F4A7C15): half for half in halves}
    wanted = ((-top_bits(half, 0xD6E8FEB86659FD93, 16) % 2**24, half) for half in halves)
    return [heads[bits] + tail for bits, tail in wanted if bits in heads]


def members(names):
    return "{" + ",".join(f'"{name}":{index}' for index, name in enumerate(names)) + "}"


def alias_bomb():
    levels = [f"a{n + 1}: &a{n + 1} [{', '.join([f'*a{n}'] * 9)}]" for n in range(12)]
    return "\n".join(["a0: &a0 [x]", *levels])


def quoted(text):
    return f'"{text}"'


def nested(innermost, depth, **members):
    for _ in range(depth):
        innermost = {"child": innermost, **members}
    return json.dumps(innermost)


def tree(*branches):
    child = {"child": {"$ref": "#"}}
    return {"anyOf": [{"properties": child | own, "required": list(own)} for own in branches]}


UNTAGGED_TREE = tree({"a": {}}, {"b": {}}, {"c": {}})
TITLED_ENUM = {"oneOf": [{"const": f"c{n}", "title": "A code"} for n in range(3000)]}

# The schema, a function for the input, and the first finding's code; None is a pass.
VALUES = {
    "open brackets": (True, lambda: "[" * MILLION, LIMIT),
    "deep objects": (True, lambda: '{"a":' * 9999 + "1" + "}" * 9999, LIMIT),
    "doubling allOf": (doubling("allOf", {"minimum": 0}), lambda: "1", None),
    "doubling anyOf": (doubling("anyOf", {"minimum": 2}), lambda: "1", "anyOf"),
    "doubling under not": (
        {"not": {"$id": "urn:inner", **doubling("anyOf", {"minimum": 2})}},
        lambda: "1",
        None,
    ),
    "nested quantifiers": ({"pattern": "^(a+)+$"}, lambda: quoted("a" * MILLION + "b"), "pattern"),
    "many states": ({"pattern": "[ab]*a[ab]{40}c"}, lambda: quoted("ab" * 50_000), "pattern"),
    "backreferences": ({"not": {"pattern": r"^(a*)*\1b$"}}, lambda: quoted("a" * 60), LIMIT),
    "a long enum of integers": (
        {"items": {"enum": list(range(3000))}},
        lambda: json.dumps([2999] * 50_000),
        None,
    ),
    "a long union of constants": (
        {"items": TITLED_ENUM},
        lambda: json.dumps(["c2999"] * 50_000 + ["d"]),
        "oneOf",
    ),
    "a deep tree with no tag": (UNTAGGED_TREE, lambda: nested({"c": 1}, 100, c=1), None),
    "a deep tree that lacks a member": (
        {"not": {"$id": "urn:tree", **UNTAGGED_TREE}},
        lambda: nested({}, 100, c=1),
        None,
    ),
    "huge exponent": ({"maximum": 5}, lambda: "1e" + "9" * 1000, "maximum"),
    "tiny exponent": ({"exclusiveMinimum": 0}, lambda: "1e-" + "9" * 1000, None),
    "huge multiple": ({"multipleOf": 7}, lambda: "1e999999999", "multipleOf"),
    "digit string": ({"multipleOf": 3, "type": "integer"}, lambda: "3" * MILLION, None),
    "a million members": ({"minProperties": MILLION}, lambda: members(range(MILLION)), None),
    "one name a million times": (True, lambda: members(["a"] * MILLION), "duplicate_key"),
    "a million unique": ({"uniqueItems": True}, lambda: json.dumps([*range(MILLION)]), None),
    "the last repeats": (
        {"uniqueItems": True},
        lambda: json.dumps([[n] for n in (*range(MILLION), 5)]),
        "uniqueItems",
    ),
    "unique at every depth": (
        {"uniqueItems": True, "prefixItems": [{"$ref": "#"}]},
        lambda: "[" * 900 + json.dumps([[[[[n]]]] for n in range(20_000)]) + ",0]" * 900,
        None,
    ),
    "a million errors": ({"items": {"type": "null"}}, lambda: json.dumps([1] * MILLION), "type"),
    "colliding names": ({"required": ["a"]}, lambda: members(colliding_names()), "required"),
}

REPLIES = {
    "prose of brackets": (lambda: "see [ the { " * 300_000, {"no_json", "truncated", "syntax"}),
    "prose of openings": (lambda: 'so {"a": [x ' * 300_000, {"no_json", "truncated", "syntax"}),
    "open fences": (lambda: "```json\n" * 300_000, {"no_json", "truncated", "syntax"}),
    "open thoughts": (lambda: "<think>" * 300_000, {"no_json", "truncated"}),
    "many values": (lambda: "".join(f'or {{"a": {n}}} ' for n in range(300_000)), {"ambiguous"}),
}


@pytest.fixture
def capped(program, is_instrumented, tmp_path):
    def set_caps():
        resource.setrlimit(
            resource.RLIMIT_CPU, (MOST_SECONDS * (10 if is_instrumented else 1),) * 2
        )
        if not is_instrumented:
            resource.setrlimit(resource.RLIMIT_AS, (MOST_BYTES, MOST_BYTES))

    def run(*arguments, as_json=True):
        command = [program, *arguments, *(["--json"] if as_json else [])]
        return subprocess.run(command, capture_output=True, cwd=tmp_path, preexec_fn=set_caps)

    return run


@pytest.mark.parametrize("name", VALUES)
def test_values(capped, write, name):
    schema, make_text, code = VALUES[name]
    files = write("schema.json", schema), write("value.json", make_text())
    findings = json.loads(capped("validate", *files).stdout)["findings"]
    assert [finding["code"] for finding in findings[:1]] == ([code] if code else [])
    assert code != LIMIT or "--max-" in findings[0]["message"]
    gated = json.loads(capped("check", *files).stdout)
    assert code is None or gated["verdict"] == "fail"


@pytest.mark.parametrize("name", REPLIES)
def test_replies(capped, write, name):
    make_text, outcomes = REPLIES[name]
    done = capped("check", "true", write("reply.txt", make_text()))
    assert json.loads(done.stdout)["reply"] in outcomes


@pytest.mark.parametrize("form", ["basic", "verbose"])
def test_output_formats_for_a_deep_tree(capped, write, form):
    schema = write("schema.json", tree(*({"op": {"const": op}} for op in "abcdef")))
    values = write("values.jsonl", "\n".join(nested({"op": op}, 12, op="c") for op in "cz"))
    done = capped("validate", schema, values, "--output-format", form, as_json=False)
    valid, invalid = map(json.loads, done.stdout.splitlines())
    assert (valid["valid"], invalid["valid"]) == (True, False)
    assert form == "verbose" or len(valid["annotations"]) == 13


def test_cases_for_references_that_double(capped, write):
    done = capped("cases", write("schema.json", doubling("allOf", {"minimum": 0})))
    assert done.returncode == 0
    assert 0 in [json.loads(case)["value"] for case in done.stdout.splitlines()]


def test_colliding_names_in_a_schema(capped, write):
    schema = write("schema.json", {"required": colliding_names()})
    done = capped("validate", schema, write("value.json", "{}"))
    assert done.returncode == 3
    assert b"share a hash" in done.stderr


def test_a_yaml_alias_bomb(capped, write):
    bomb = write("bomb.yaml", alias_bomb())
    assert json.loads(capped("check", "true", bomb).stdout)["reply"] == LIMIT
    as_schema = capped("check", bomb, write("value.json", "1"))
    assert as_schema.returncode == 3
    assert b"aliases and merge keys repeat too much" in as_schema.stderr


def test_a_gzip_bomb(capped, write):
    bomb = gzip.compress(b'["') + gzip.compress(b"a" * (1 << 24)) * 128 + gzip.compress(b'"]\n1\n')
    records = capped("check", "true", write("bomb.jsonl.gz", bomb)).stdout.splitlines()
    assert [json.loads(record)["reply"] for record in records] == [LIMIT, "ok"]
