"""Plays bots on a world that it is handed, and reports what became of its economy."""
