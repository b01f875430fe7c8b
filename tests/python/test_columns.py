"""check_arrow with pyarrow, pandas, Polars and DuckDB, and assay.spark on two executors."""

import json
import os
import sys

import duckdb
import pandas as pd
import polars as pl
import pyarrow as pa
import pytest
from pyspark.sql import SparkSession

import assay
import assay.spark

CONTRACT = assay.Contract({"required": ["total"], "properties": {"total": {"minimum": 0}}})
REPLIES = [
    '{"total": 1}',
    None,
    '{"total": -1, "\\ud800": "TODO"}',
    "",
    'So: {"total": 2}',
    '{"tot',
]
VERDICTS = ["pass", "fail", "fail", "fail", "pass", "fail"]


@pytest.mark.parametrize(
    "column",
    [
        *(
            pa.array(REPLIES, kind)
            for kind in (pa.string(), pa.large_string(), pa.binary(), pa.string_view())
        ),
        pa.array(["x"] * 11 + REPLIES + ["y"])[11:-1],
        pa.chunked_array([REPLIES[:2], [], REPLIES[2:]], pa.string()),
        pa.array(REPLIES).dictionary_encode(),
        pd.Series(REPLIES),
        pl.Series(REPLIES),
        duckdb.sql("select unnest($1) as reply", params=[REPLIES]),
        REPLIES,
    ],
)
def test_every_kind_of_column(column):
    table = CONTRACT.check_arrow(column)
    table.validate(full=True)
    assert table["verdict"].to_pylist() == VERDICTS


def test_rows_equal_single_results():
    for row, reply in zip(
        CONTRACT.check_arrow(pa.array(REPLIES)).to_pylist(), REPLIES, strict=True
    ):
        result = CONTRACT.check(reply or "")
        for name in ("reply", "valid", "content", "sha256", "tool", "feedback"):
            assert row[name] == getattr(result, name)
        assert row["value"] == result.value_json
        assert [found["code"] for found in row["findings"]] == [
            found.code for found in result.findings
        ]


def test_a_row_with_several_outputs_gets_the_worst():
    rows = [json.dumps([{"total": n} for n in totals]) for totals in ([1, -5, 2], [3, 4])]
    table = CONTRACT.check_arrow(rows, at="/*")
    assert table["value"].to_pylist() == ['{"total":-5}', '{"total":3}']
    assert [len(findings) for findings in table["findings"].to_pylist()] == [1, 0]


def test_long_empty_and_wrong_columns():
    table = CONTRACT.check_arrow(pa.array(REPLIES * 20_000))
    assert table["verdict"].to_pylist() == VERDICTS * 20_000
    assert CONTRACT.check_arrow(pa.array([], pa.string())).schema == table.schema
    assert CONTRACT.check_arrow(pa.array([None]))["reply"].to_pylist() == ["no_json"]
    with pytest.raises(TypeError, match="int64"):
        CONTRACT.check_arrow(pa.array([1]))


def test_spark_with_two_executors(monkeypatch):
    monkeypatch.setenv("PYSPARK_PYTHON", sys.executable)
    monkeypatch.setenv("SPARK_LOCAL_IP", "127.0.0.1")
    builder = SparkSession.builder.master("local-cluster[2,1,1024]").config(
        "spark.ui.enabled", False
    )
    builder = builder.config("spark.scheduler.minRegisteredResourcesRatio", 1).config(
        "spark.cores.max", 2
    )
    with builder.getOrCreate() as spark:
        frame = spark.createDataFrame(
            list(enumerate(REPLIES * 50)), "id int, reply string"
        ).repartition(4)
        rows = assay.spark.check(frame, "reply", CONTRACT).orderBy("id").collect()
        assert [row.assay.verdict for row in rows] == VERDICTS * 50
        assert rows[2].assay.findings[0].instance_location == "/total"
        sourced = spark.createDataFrame(
            [('{"total": 120}', text) for text in ("Paid 120.", "Paid 130.", None)],
            "reply string, source string",
        )
        grounded = assay.Contract(True, grounded=["/total"])
        rows = assay.spark.check(sourced, "reply", grounded, context="source").collect()
        assert [row.assay.verdict for row in rows] == ["pass", "fail", "fail"]
        # Each executor starts one daemon, which is its workers' parent.
        daemons = spark.sparkContext.parallelize(range(8), 8).map(lambda _: os.getppid()).collect()
        assert len(set(daemons)) == 2
        with pytest.raises(TypeError):
            assay.spark.check(frame, "id", CONTRACT)


@pytest.mark.parametrize(
    "column",
    [
        pd.Series(['{"total": 1}', '{"total": 1}\0{']).to_numpy(dtype=str),
        pd.Series(['{"total": 1}', "\ud83d"], dtype=object),
        pd.DataFrame({"reply": ['{"total": 1}', "", "{}"]}, index=[5, 3, 9]).iloc[[0, 2]],
        pa.array(['{"total": 1}', "{}"], pa.json_()),
    ],
    ids=["NUL", "surrogate", "index", "JSON"],
)
def test_each_row_is_checked_as_it_is(column):
    assert CONTRACT.check_arrow(column)["verdict"].to_pylist() == ["pass", "fail"]


def test_what_is_no_column_of_texts_is_refused():
    for column in (pd.Series([{"note": '{"total": 1}'}]), '{"total": 1}'):
        with pytest.raises(TypeError, match="must hold strings"):
            CONTRACT.check_arrow(column)
    with pytest.raises(TypeError, match="must be a list"):
        CONTRACT.check_many(pd.DataFrame({"reply": ["{}"]}))
