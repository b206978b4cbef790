"""Builds projections from the logs, and serves the reports that read them, away from the writers."""
