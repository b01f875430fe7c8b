"""An `allow` rule loads only if all of it was searched for bounds that a call could avoid."""

import pytest

SMALL = {"type": "number", "maximum": 100}
LOOSE = {"properties": {"amount": SMALL}}
TIGHT = {**LOOSE, "required": ["amount"]}


@pytest.fixture
def check(assay, write):
    def check_call(arguments):
        policy = {"permissions": {"allow": [{"tool": "refund", "arguments": arguments}]}}
        options = ["--tool", "refund", "--policy", write("policy.json", policy)]
        return assay("check", "true", *options, stdin='{"amount": 5}')

    return check_call


def by_dynamic_reference(target):
    return {"$dynamicRef": "#limit", "$defs": {"limit": {"$dynamicAnchor": "limit", **target}}}


def chain(length, link):
    """Each definition leads to the next by `link`, and the last is loose."""
    definitions = {str(index): link({"$ref": f"#/$defs/{index + 1}"}) for index in range(length)}
    return {"$ref": "#/$defs/0", "$defs": {**definitions, str(length): LOOSE}}


def tree():
    children = {name: {"type": "array", "items": {"$ref": "#"}} for name in "abc"}
    branch = {"required": list(children), "properties": children}
    return {"type": "object", "anyOf": [TIGHT, branch]}


@pytest.mark.parametrize(
    "rule",
    [
        by_dynamic_reference(TIGHT),
        {**LOOSE, **by_dynamic_reference({"required": ["amount"]})},
        {**LOOSE, "allOf": [{"type": "object", "allOf": [{"required": ["amount"]}]}]},
        tree(),
    ],
)
def test_a_sound_rule_loads(check, rule):
    run = check(rule)
    assert run.status == 0, run.errors


@pytest.mark.parametrize(
    ("rule", "message"),
    [
        (by_dynamic_reference(LOOSE), 'not in "required"'),
        (chain(50, lambda onward: onward), 'not in "required"'),
        (chain(300, lambda onward: onward), "too large or too deep"),
        (
            {**chain(20, lambda onward: {"anyOf": [onward, onward]}), "required": ["amount"]},
            "too large or too deep",
        ),
        ({"allOf": [{"$id": "urn:inner", **by_dynamic_reference(TIGHT)}]}, "dynamic reference"),
    ],
)
def test_a_loose_or_unsearchable_rule_is_refused(check, rule, message):
    run = check(rule)
    assert run.status == 3
    assert message in run.errors
