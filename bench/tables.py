"""Turns timings into Markdown tables."""

from statistics import geometric_mean

from model import DataSet, Timing, Timings, Workload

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


def figure_cell(workload: Workload, column: Column, sets: list[DataSet]) -> str:
    """The geometric mean over `sets`, in the workload's unit."""
    figures = [
        data.size / column[data] / 1e6 if workload.reads_documents else column[data] * 1e6
        for data in sets
        if data in column
    ]
    if not figures:
        return MISSING
    mean = geometric_mean(figures)
    return f"{mean:,.0f}" if mean >= 100 else f"{mean:.1f}"


def ratio_cell(ours: Column, theirs: Column) -> str:
    ratios = [theirs[data] / ours[data] for data in ours if data in theirs]
    return f"{geometric_mean(ratios):,.2f}" if ratios else MISSING


def workload_table(
    timings: Timings, workload: Workload, sets: list[DataSet], peers: list[str]
) -> str:
    """A row for each set, then the means; empty if no peer has a figure."""
    every_column = {peer: column_of(timings, workload, sets, peer) for peer in peers}
    by_peer = {peer: column for peer, column in every_column.items() if column}
    if not by_peer:
        return ""
    columns = by_peer.values()
    rows = [["set", *by_peer], ["---", *("--:" for _ in columns)]]
    for label, among in [*((data.name, [data]) for data in sets), ("**geometric mean**", sets)]:
        rows.append([label, *(figure_cell(workload, column, among) for column in columns)])
    rows.append(["sets counted", *(str(len(column)) for column in columns)])
    if ours := by_peer.get("assay"):
        ratios = (ratio_cell(ours, column) for column in columns)
        rows.append(["**assay's speed over the peer's**", *ratios])
    return f"### {workload.title}\n\n" + "".join(f"| {' | '.join(row)} |\n" for row in rows)
