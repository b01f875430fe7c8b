"""The rates on the content corpus stay within what the docs promise."""

from bench.content.rates import check_corpus, count

BOUNDS = {
    "Hollow, flagged": (0.9, 1),
    "Substantive, flagged": (0, 0.03),
    "The same without the tool-call groups": (0, 0.04),
    "Substantive, VALID_BUT_EMPTY": (0, 0.005),
    "Substantive, medium or high injection finding": (0, 0.002),
}


def test_rates(program, corpora):
    outcomes = check_corpus(program, corpora / "content")
    for measure, (least, most) in BOUNDS.items():
        found, total = count(outcomes, measure)
        assert least <= found / total <= most, measure
