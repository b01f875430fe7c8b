"""Turns timings into Markdown tables."""

from statistics import geometric_mean

from model import DataSet, Suite, Timing, Timings, Workload

MISSING = "-"
Column = dict[DataSet, float]  # A peer's seconds, on the sets that it has a figure for.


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


def ratio_cell(ours: Column, theirs: Column) -> str:
    ratios = [theirs[data] / ours[data] for data in ours if data in theirs]
    return f"{geometric_mean(ratios):,.2f}" if ratios else MISSING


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
    for name, ours in by_peer.items():
        if name.startswith("assay"):
            ratios = (ratio_cell(ours, column) for column in columns)
            rows.append([f"**{name} over the peer**", *ratios])
    lines = "".join(f"| {' | '.join(row)} |\n" for row in rows)
    return f"### {suite.title}: {workload.title}\n\n{lines}"
