"""`read_table(data, name)`: a CSV, text or Excel file as a DataFrame."""

from playground.files.tables import read_table

__all__ = ["read_table"]
