"""At the default limits, the library holds on a thread with a 512 KB stack."""

import subprocess

import pytest

SELF = '{"$ref": "#"}'


def nest(opening, inner, closing, depth=999):
    return opening * depth + inner + closing * depth


def within(keyword, inner, depth):
    return nest(f'{{"{keyword}": [', inner, "]}", depth)


ARRAYS = nest("[", "1", "]")
OBJECTS = nest('{"a":', "1", "}")
TRACKED = within("anyOf", f'{{"type": "array", "unevaluatedItems": {SELF}}}', 5)
RECURSIVE = {
    "items": f'{{"type": "array", "items": {SELF}}}',
    "members": f'{{"type": "object", "properties": {{"a": {SELF}}}}}',
    "patterns": f'{{"type": "object", "patternProperties": {{"a": {SELF}}}}}',
    "contains": f'{{"type": "array", "contains": {SELF}, "uniqueItems": true}}',
    "unevaluated items": f'{{"type": "array", "unevaluatedItems": {SELF}}}',
    "unevaluated members": f'{{"type": "object", "unevaluatedProperties": {SELF}}}',
    "dynamic": '{"$dynamicAnchor": "a", "type": "array", "items": {"$dynamicRef": "#a"}}',
    "dependencies": '{"type":"object","dependentSchemas":{"a":{"properties":{"a":{"$ref":"#"}}}}}',
    "conditions": '{"type": "array", "if": {"not": {"items": {"$ref": "#"}}}, "then": false}',
    "unions": within("anyOf", f'false, {{"type": "array", "items": {SELF}}}', 1),
    "remembered unions": within(
        "anyOf", ",".join([f'{{"type": "array", "items": {SELF}}}'] * 3), 1
    ),
    "remembered parts": within("allOf", ",".join([f'{{"type": "array", "items": {SELF}}}'] * 2), 1),
    "many unions": within("oneOf", f'{{"type": "array", "items": {SELF}}}', 20),
    "tracked unions": f'{{"unevaluatedItems": false, "anyOf": [{TRACKED}]}}',
    "many tracked unions": nest(
        '{"unevaluatedItems": false, "anyOf": [', f'{{"type": "array", "items": {SELF}}}', "]}", 20
    ),
}


@pytest.fixture
def verdict(program, is_instrumented, write, tmp_path):
    if is_instrumented:
        pytest.skip("instrumented frames are larger")

    def run(schema, reply):
        command = [
            program.parent / "tests/driver_small_stack",
            write("s", schema),
            write("r", reply),
        ]
        return subprocess.check_output(command, cwd=tmp_path, text=True).strip()

    return run


@pytest.mark.parametrize("name", RECURSIVE)
@pytest.mark.parametrize("reply", [ARRAYS, OBJECTS], ids=["arrays", "objects"])
def test_a_fault_at_the_bottom_of_a_recursive_schema(verdict, name, reply):
    assert verdict(RECURSIVE[name], reply) == "fail"


@pytest.mark.parametrize("depth", [100, 140, 145])
def test_signals_that_ask_which_unions_matched(verdict, depth):
    schema = within("anyOf", f'{{"type": "array", "items": {SELF}}}', 20)
    assert verdict(schema, nest("[", "", "]", depth)) == "fail"


@pytest.mark.parametrize("tracking", [{}, {"unevaluatedItems": True}], ids=["verdict", "tracked"])
@pytest.mark.parametrize("constants", [0, 20], ids=["narrow", "wide"])
def test_endless_unions_after_the_memo_has_started(verdict, tracking, constants):
    loop = {"if": True, "then": {"$ref": "#/$defs/loop"}}
    for _ in range(50):
        loop = {"anyOf": [loop, {"maxItems": 0}, *({"const": n} for n in range(constants))]}
    levels = {str(n): {"allOf": [{"$ref": f"#/$defs/{n + 1}"}] * 2} for n in range(20)}
    schema = {
        "allOf": [{"$ref": "#/$defs/0"}, {"$ref": "#/$defs/loop"}],
        "$defs": {**levels, "20": {"minItems": 1}, "loop": loop},
    }
    assert verdict(schema | tracking, "[1]") == "fail"


def tagged_union(width, rest):
    tags = [{"properties": {"kind": {"const": f"kind {n}"}}} for n in range(width)]
    return {"oneOf": [{"type": "object", "required": ["kind"]} | tag | rest for tag in tags]}


CHILD = {"properties": {"a": {"$ref": "#"}}}
CHILD_IN_PARTS = {"allOf": [{"minProperties": 1}, CHILD]}
# So many steps for each level that the memo starts.
BUSY = [{"maxProperties": 9, "properties": {"kind": {"minLength": 1}}}] * 100
DEEP_SCHEMAS = {
    "plain": CHILD,
    "allOf": CHILD_IN_PARTS,
    "anyOf": {"anyOf": [{"required": ["other"]}, CHILD_IN_PARTS]},
    "wide union": tagged_union(20, CHILD_IN_PARTS),
}


@pytest.mark.parametrize("name", DEEP_SCHEMAS)
@pytest.mark.parametrize("more", [[], BUSY], ids=["cheap", "remembered"])
def test_the_memo_and_wide_unions_cost_no_depth(program, write, tmp_path, name, more):
    recursion = DEEP_SCHEMAS[name]
    parts = more + recursion.get("allOf", [])
    schema = write("s.json", recursion | {"maxProperties": 2} | ({"allOf": parts} if parts else {}))

    def validate(innermost, depth):
        reply = write("r.json", nest('{"kind": "kind 1", "a":', innermost, "}", depth - 1))
        command = [program, "validate", schema, reply]
        return subprocess.run(command, cwd=tmp_path, capture_output=True, check=False).returncode

    for depth in (300, 800, 999):
        assert validate('{"kind": "kind 1"}', depth) == 0
    assert validate('{"kind": "kind 1", "b": 1, "c": 2}', 999) == 1


def test_deep_values_pass(verdict):
    assert verdict("true", OBJECTS) == "pass"
    assert verdict(f'{{"items": {SELF}}}', ARRAYS) == "pass"
    assert verdict(f'{{"const": {OBJECTS}}}', OBJECTS) == "pass"
    assert verdict('{"uniqueItems": true}', f"[{OBJECTS},{OBJECTS}]") == "fail"


@pytest.mark.parametrize(
    "schema",
    [
        nest('{"not":', "false", "}", 998),
        nest('{"type": "array", "minItems": 1, "items":', "false", "}", 998),
        nest('{"type": "object", "required": ["a"], "properties": {"a":', "false", "}}", 499),
        within("allOf", "false", 499),
        within("anyOf", "false", 499),
        {"pattern": nest("(", "a", ")", 5000)},
        {"pattern": nest("(?=", "a", ")", 190)},
        {"pattern": nest("(?:", "a", ")+", 190)},
    ],
    ids=range(8),
)
def test_deep_schemas(verdict, schema):
    assert verdict(schema, '"b"') in ("fail", "refused")
