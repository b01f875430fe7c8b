"""Another validator agrees with `assay diff` on a seeded sample of real edits."""

import json
import random

import pytest

from bench.diff.soundness import Audit, audit_pair, hold, judge_of

SAMPLE_SIZE = 40
MOST_BYTES = 6000


def test_no_witness_or_proof_is_disputed(program, corpora):
    lines = (corpora / "schema-changes.jsonl").read_bytes().splitlines()
    small = [line for line in lines if len(line) <= MOST_BYTES]
    sample = random.Random(1).sample(small, SAMPLE_SIZE)
    audits = [audit_pair(program, json.loads(line)) for line in sample]
    assert {audit.id: audit.faults for audit in audits if audit.faults} == {}
    assert sum(audit.witnesses for audit in audits) >= SAMPLE_SIZE / 2
    assert sum(audit.proofs for audit in audits) >= SAMPLE_SIZE / 4


@pytest.mark.parametrize(
    ("verdict", "witnesses"), [("compatible", []), ("breaking", []), ("breaking", [{"value": 1}])]
)
def test_a_wrong_answer_is_noticed(verdict, witnesses):
    judges = {"old": judge_of({"type": "number"}), "new": judge_of({"type": "integer"})}
    audit = Audit("wrong", 0, {"backward": verdict, "forward": "compatible"})
    hold(audit, {"backward": {"witnesses": witnesses}, "forward": {}}, judges, [1, 0.5])
    assert len(audit.faults) == 1
