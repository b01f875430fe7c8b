"""Adds verdicts to an eval log in Parquet, and counts them for each model."""

import tempfile
from pathlib import Path

import pyarrow as pa
import pyarrow.parquet as pq

import assay

CONTRACT = assay.Contract({"type": "object", "required": ["answer"]})


def add_verdicts(source: Path, target: Path) -> None:
    log = pq.read_table(source)
    results = CONTRACT.check_arrow(log["reply"])
    for name in ("verdict", "sha256", "findings"):
        log = log.append_column(name, results[name])
    pq.write_table(log, target)


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        raw, checked = Path(folder, "raw.parquet"), Path(folder, "checked.parquet")
        replies = ['{"answer": 42}', '{"answer": "TODO"}', '{"answer": 4', None]
        pq.write_table(
            pa.table({"model": ["large", "large", "small", "small"], "reply": replies}), raw
        )
        add_verdicts(raw, checked)
        counts = (
            pq.read_table(checked).group_by(["model", "verdict"]).aggregate([([], "count_all")])
        )
        print(*counts.to_pylist(), sep="\n")
