"""The runtime, which runs a service. Start reading at `cluster/host.py`, then `writing/writer.py`."""
