"""`read_table(data, name)`: a CSV, text, ARFF or workbook file as a DataFrame."""

from playground.files.tables import read_table

__all__ = ["read_table"]
