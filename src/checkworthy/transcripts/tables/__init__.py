"""Spreadsheets and other tables: their cells, their columns and their rows."""
