"""Snapshots: a service's entities as a fold of its log, saved so that a start replays only the tail."""
