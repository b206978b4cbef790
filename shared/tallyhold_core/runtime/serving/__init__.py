"""Serving: the calls that reach a writer over the bus, and the queries that they run."""
