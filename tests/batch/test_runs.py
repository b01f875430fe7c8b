"""The table of runs, its statistics, `--fail-on regression` and `--group-by`."""

import json
import math
import random
import statistics

import pytest

SCHEMA = '{"properties":{"n":{"type":"integer"},"tags":{"items":{"type":"integer"}}}}'
GOOD, BAD, BAD_TAGS = {"n": 7}, {"n": "seven"}, {"n": 7, "tags": ["a", "b"]}
REGRESSION = ["--fail-on", "regression"]
GROUPED = ["--group-by", "/model"]


def rows(replies, **more):
    return [{"id": number, "reply": reply, **more} for number, reply in enumerate(replies)]


def two_runs(fixed, broken, both_fail=3):
    old = [BAD] * fixed + [GOOD] * broken + [BAD] * both_fail + [GOOD] * 4
    new = [GOOD] * fixed + [BAD_TAGS] * broken + [BAD] * both_fail + [GOOD] * 4
    return rows(old, model="old"), rows(new, model="new")


def binomial_tail(these, those):
    tosses = these + those
    return sum(math.comb(tosses, heads) for heads in range(these, tosses + 1)) / 2**tosses


@pytest.fixture
def table(assay, write, tmp_path):
    """Runs a command on a file for each list of records, and gives the run and its summary."""

    def run(*files, options=(), command="compare", at="/reply"):
        names = [
            write(f"{number}.jsonl", "".join(json.dumps(record) + "\n" for record in records))
            for number, records in enumerate(files)
        ]
        path = tmp_path / "summary.json"
        path.unlink(missing_ok=True)
        reading = ["--at", at, "--id", "/id", "--summary", path.name]
        ran = assay(command, SCHEMA, *names, *reading, *options)
        return ran, json.loads(path.read_text()) if path.exists() else None

    return run


@pytest.mark.parametrize(
    "fixed, broken",
    [(0, 0), (0, 4), (0, 5), (5, 0), (1, 6), (1, 7), (9, 9), (600, 659), (600, 660)],
)
def test_the_paired_test_is_the_exact_binomial(table, fixed, broken):
    run, summary = table(*two_runs(fixed, broken), options=REGRESSION)
    against = summary["runs"][1]["against_first"]
    assert (against["fixed"], against["broken"]) == (fixed, broken)
    assert against["p_worse"] == pytest.approx(binomial_tail(broken, fixed), rel=1e-12)
    assert against["p_better"] == pytest.approx(binomial_tail(fixed, broken), rel=1e-12)
    is_worse = binomial_tail(broken, fixed) <= 0.05
    assert (run.status, summary["regression"]) == (int(is_worse), is_worse)
    assert (against["standing"] == "better") == (binomial_tail(fixed, broken) <= 0.05)


def test_each_bound_is_where_the_score_test_turns(table):
    z = statistics.NormalDist().inv_cdf(0.975)
    for row in table(*two_runs(40, 9))[1]["runs"]:
        assert row["review"]["low"] == 0
        for share in row["pass"], row["fail"]:
            assert share["share"] == share["count"] / row["results"]
            for bound, side in (share["low"], z), (share["high"], -z):
                error = math.sqrt(bound * (1 - bound) / row["results"])
                assert (share["share"] - bound) / error == pytest.approx(side, rel=1e-9)


def test_faults_are_ranked_by_their_change(table):
    against = table(*two_runs(20, 4))[1]["runs"][1]["against_first"]
    faults = [(f["instance_location"], f["before"], f["after"]) for f in against["faults"]]
    assert faults == [("/n", 23, 3), ("/tags/*", 0, 4)]
    assert against["conclusion"] == (
        "1.jsonl is better than 0.jsonl: 20 items fixed and 4 broken (p < 0.001)."
    )


def test_lacking_an_item_is_a_regression_and_adding_one_is_not(table):
    old, new = two_runs(9, 0)
    assert table(old, new[:-1], options=REGRESSION)[0].status == 1
    assert table(old[:-1], new, options=REGRESSION)[0].status == 0


def test_a_further_element_that_fails_breaks_its_record(table):
    old, new = rows([[GOOD]] * 6), rows([[GOOD, BAD]] * 6)
    assert table(old, new, options=REGRESSION, at="/reply/*")[0].status == 1
    assert table(rows([[BAD]] * 6), new, options=REGRESSION, at="/reply/*")[0].status == 0


def test_a_regression_needs_two_runs(table):
    old, _ = two_runs(1, 1)
    assert table(old, options=REGRESSION)[0].status == 2
    assert table(old, options=REGRESSION + GROUPED)[0].status == 2
    assert table(old, options=REGRESSION, command="check")[0].status == 2


def test_groups_in_any_order_compare_as_files_do(table):
    old, new = two_runs(2, 11)
    old, new = old + old[-2:] * 2, new + new[-2:] * 2
    mixed = old[1:] + new
    random.Random(1).shuffle(mixed)
    run, grouped = table(old[:1] + mixed, options=REGRESSION + GROUPED)
    apart = json.dumps(table(old, new)[1]).replace("0.jsonl", "old").replace("1.jsonl", "new")
    assert grouped["runs"] == json.loads(apart)["runs"]
    assert (run.status, grouped["missing"], grouped["duplicate_ids"]) == (1, 0, 8)


def test_a_record_in_no_group_never_ends_in_a_pass(table):
    old, new = two_runs(9, 0)
    assert table(old + new, options=REGRESSION + GROUPED)[0].status == 0
    assert table(old + new + rows([BAD]), options=REGRESSION + GROUPED)[0].status == 1


def test_check_has_a_bounded_row_for_each_value(table):
    records = [{"model": "a long prompt " * 9 + str(n), "reply": GOOD} for n in range(103)]
    _, summary = table(records + rows([BAD]), options=GROUPED, command="check")
    assert len({row["name"] for row in summary["runs"]}) == 100
    assert summary["left_out"] == {"ungrouped": 1, "beyond_cap": 3}


@pytest.mark.parametrize("fixed, standing", [(2, "undecided"), (60, "better")])
def test_check_tells_groups_apart_by_their_intervals(table, fixed, standing):
    _, summary = table(*two_runs(fixed, 0), options=GROUPED, command="check")
    assert summary["runs"][1]["against_first"]["standing"] == standing
