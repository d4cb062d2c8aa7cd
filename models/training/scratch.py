"""The scratch database in which a corpus is counted. It spills to disk, so memory is bounded."""

from collections.abc import Iterator
from pathlib import Path
from typing import Any

import duckdb
import numpy as np

from models.folder import Array, TableWriter

MEMORY_LIMIT = "2GB"  # DuckDB's share; the vocabulary and one batch come on top
BATCH_ROWS = 1 << 20


class Scratch:
    """Runs the project's own SQL. A user's text enters only as data, through files and arrays."""

    def __init__(self, scratch: Path, writer: TableWriter) -> None:
        self.scratch = scratch
        self.writer = writer
        # By default DuckDB would download any extension that a query names.
        offline = {"autoinstall_known_extensions": False, "autoload_known_extensions": False}
        self._db = duckdb.connect(
            scratch / "counts.duckdb", config={"memory_limit": MEMORY_LIMIT, **offline}
        )
        self.run("SET enable_progress_bar = false")
        self.run("SET threads = least(current_setting('threads'), 4)")  # each needs memory

    def close(self) -> None:
        """Close the database, and free its memory."""
        self._db.close()

    def run(self, sql: str, *parameters: object) -> None:
        """Run some SQL."""
        self._db.execute(sql, parameters)

    def rows(self, sql: str, *parameters: object) -> list[tuple[Any, ...]]:
        """The rows of a query."""
        return self._db.execute(sql, parameters).fetchall()

    def number(self, sql: str) -> int:
        """The one number that a query gives, or 0 for NULL."""
        return int(self.rows(sql)[0][0] or 0)

    def columns(self, sql: str) -> list[Array]:
        """The columns of a query, as arrays."""
        return [np.asarray(column) for column in self._db.execute(sql).fetchnumpy().values()]

    def append(self, table: str, **columns: Array) -> None:
        """Add rows to a table, which is created if need be."""
        self._db.register("batch", columns)
        self.run(f"CREATE TABLE IF NOT EXISTS {table} AS FROM batch LIMIT 0")
        self.run(f"INSERT INTO {table} FROM batch")
        self._db.unregister("batch")

    def export(self, name: str, table: str, column: str) -> None:
        """Write a column of a table that numbers its rows in `row`."""
        largest = self.number(f"SELECT max({column}) FROM {table}")
        dtype = np.promote_types(np.uint32, np.min_scalar_type(largest))
        self.writer.stream(name, self._batches(table, column), dtype, (self.size(table),))

    def export_coded(self, name: str, table: str, *columns: str) -> None:
        """Write columns as one narrow code a row, beside the values that the codes stand for."""
        listed = ", ".join(columns)
        self.run(f"""CREATE TABLE codes AS SELECT *, row_number() OVER (ORDER BY {listed}) - 1 code
                     FROM (SELECT DISTINCT {listed} FROM {table})""")
        self.run(f"""CREATE TABLE coded AS
                     SELECT row, code FROM {table} JOIN codes USING ({listed}) ORDER BY row""")
        values = np.stack(self.columns(f"SELECT {listed} FROM codes ORDER BY code"), axis=1)
        values = values.astype(np.promote_types("u4", np.min_scalar_type(values.max(initial=0))))
        self.writer.array(f"{name}.values", values if len(columns) > 1 else values[:, 0])
        dtype = np.min_scalar_type(len(values))
        self.writer.stream(name, self._batches("coded", "code"), dtype, (self.size(table),))
        self.run("DROP TABLE codes; DROP TABLE coded")

    def export_starts(self, name: str, table: str, end: int) -> None:
        """Write the column `first`, then the `end` of the last span."""
        self.run(f"INSERT INTO {table} (first, row) VALUES (?, ?)", end, self.size(table))
        self.export(name, table, "first")

    def export_sparse(self, name: str, table: str, row: str, column: str, rows: int) -> None:
        """Write the counts `n` of a table as `SparseRows`."""
        self.run(f"""
            CREATE TABLE cells AS SELECT {row} line, {column} place, n,
                   row_number() OVER (ORDER BY {row}, {column}) - 1 AS row FROM {table};
            CREATE TABLE lines AS
            SELECT range AS row,
                   (sum(count(line)) OVER (ORDER BY range) - count(line))::BIGINT AS first
            FROM range({rows}) LEFT JOIN cells ON line = range GROUP BY range""")
        self.export_coded(f"{name}.columns", "cells", "place")
        self.export_coded(f"{name}.counts", "cells", "n")
        self.export_starts(f"{name}.starts", "lines", self.size("cells"))
        self.run("DROP TABLE cells; DROP TABLE lines")

    def size(self, table: str) -> int:
        """How many rows a table has."""
        return self.number(f"SELECT count(*) FROM {table}")

    def _batches(self, table: str, column: str) -> Iterator[Array]:
        for first in range(0, self.size(table), BATCH_ROWS):
            rows = f"row >= {first} AND row < {first + BATCH_ROWS}"
            yield self.columns(f"SELECT {column} FROM {table} WHERE {rows} ORDER BY row")[0]
