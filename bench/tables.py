"""Turns timings into Markdown tables."""

from collections.abc import Callable
from statistics import geometric_mean

from model import DataSet, Suite, Timing, Timings, Workload

MISSING = "-"
Column = dict[DataSet, float]  # A peer's seconds, on the sets that it has a figure for.
SumUp = Callable[[list[float]], float]


def fastest(rounds: list[Timing]) -> float:
    """The two minima are taken apart: the least difference would reward a slow overhead."""
    return min(timing.seconds for timing in rounds) - min(timing.overhead for timing in rounds)


def column_of(timings: Timings, workload: Workload, sets: list[DataSet], peer: str) -> Column:
    rounds = {data: timings.get((workload.name, data.name, peer)) for data in sets}
    seconds = {data: fastest(found) for data, found in rounds.items() if found}
    # Work that is lost in the noise of its overhead has no figure.
    return {data: value for data, value in seconds.items() if value > 0}


def mean_figure(workload: Workload, column: Column, sets: list[DataSet]) -> float | None:
    """The geometric mean over `sets`, in the workload's unit."""
    figures = [
        data.size / column[data] / 1e6 if workload.reads_documents else column[data] * 1e6
        for data in sets
        if data in column
    ]
    return geometric_mean(figures) if figures else None


def figure_cell(workload: Workload, column: Column, sets: list[DataSet]) -> str:
    mean = mean_figure(workload, column, sets)
    if mean is None:
        return MISSING
    return f"{mean:,.0f}" if mean >= 100 else f"{mean:.1f}"


def ratio_cell(ours: Column, theirs: Column, sets: list[DataSet], sum_up: SumUp) -> str:
    ratios = [theirs[data] / ours[data] for data in sets if data in ours and data in theirs]
    return f"{sum_up(ratios):,.2f}" if ratios else MISSING


def ratio_rows(name: str, suite: Suite, by_peer: dict[str, Column]) -> list[list[str]]:
    """How many times as fast as each peer the one called `name` is."""
    summaries: list[tuple[str, list[DataSet], SumUp]] = [
        (f"**{name} over the peer**", suite.sets, geometric_mean),
        ("on its worst set", suite.sets, min),
    ]
    if suite.held_out:
        tuning = [data for data in suite.sets if data not in suite.held_out]
        summaries.append(("on the tuning sets", tuning, geometric_mean))
        summaries.append(("on the held-out sets", list(suite.held_out), geometric_mean))
    return [
        [label, *(ratio_cell(by_peer[name], theirs, sets, sum_up) for theirs in by_peer.values())]
        for label, sets, sum_up in summaries
    ]


def columns_of(
    timings: Timings, workload: Workload, suite: Suite, peers: list[str]
) -> dict[str, Column]:
    every_column = {peer: column_of(timings, workload, suite.sets, peer) for peer in peers}
    return {peer: column for peer, column in every_column.items() if column}


def workload_table(workload: Workload, suite: Suite, by_peer: dict[str, Column]) -> str:
    """A row for each set, then the means."""
    columns = by_peer.values()
    rows = [["set", *by_peer], ["---", *("--:" for _ in columns)]]
    listed = [(data.name, [data]) for data in suite.sets if suite.lists_sets]
    for label, among in [*listed, ("**geometric mean**", suite.sets)]:
        rows.append([label, *(figure_cell(workload, column, among) for column in columns)])
    rows.append(["sets counted", *(str(len(column)) for column in columns)])
    for name in by_peer:
        if name.startswith("assay"):
            rows += ratio_rows(name, suite, by_peer)
    lines = "".join(f"| {' | '.join(row)} |\n" for row in rows)
    return f"### {suite.title}: {workload.title}\n\n{lines}"
