"""The table of fields."""
