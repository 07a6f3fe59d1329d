"""Element CSV: Linework's short form and Mastra's 28 columns, as models and spreadsheets write."""

from linework.languages.csv.edge_list import is_edge_list, read_edge_list
from linework.languages.csv.reader import CsvTable, is_table, read_table
from linework.languages.csv.rows import CsvRow
from linework.languages.csv.writer import LINK_HEADER, SHAPE_HEADER, write_table

__all__ = [
    "LINK_HEADER",
    "SHAPE_HEADER",
    "CsvRow",
    "CsvTable",
    "is_edge_list",
    "is_table",
    "read_edge_list",
    "read_table",
    "write_table",
]
