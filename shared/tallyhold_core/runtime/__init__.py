"""Runs a service. Start reading at `host.py`, then `writer.py`."""
