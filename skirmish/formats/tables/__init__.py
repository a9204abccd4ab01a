"""Rows and columns, in text, Markdown or a workbook."""
