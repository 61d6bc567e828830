"""The one reader of users' tables: CSV, TSV, xlsx and JSON Lines, as people really save them."""

from wenzhen.tables.headers import Column, named_headers, with_headers
from wenzhen.tables.notes import Notes
from wenzhen.tables.reader import Row, Table, read_table, split_list

__all__ = ["Column", "Notes", "Row", "Table", "named_headers", "read_table", "split_list", "with_headers"]
