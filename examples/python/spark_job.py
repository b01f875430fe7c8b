"""Counts the commonest findings in a column of replies. Run it with python or spark-submit."""

from pyspark.sql import SparkSession
from pyspark.sql.functions import explode

import assay
import assay.spark

if __name__ == "__main__":
    spark = SparkSession.builder.appName("assay").getOrCreate()
    rows = [(1, '{"answer": 42}'), (2, '{"answer": "TODO"}'), (3, "No idea."), (4, None)]
    replies = spark.createDataFrame(rows, "id int, reply string")

    contract = assay.Contract({"type": "object", "required": ["answer"]})
    checked = assay.spark.check(replies, "reply", contract)
    checked.select(explode("assay.findings").alias("finding")).groupBy(
        "finding.code"
    ).count().show()
    spark.stop()
