"""Measurements beside peers. docs/performance.md has the figures and the commands."""
