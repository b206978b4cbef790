"""The kingdom game. `engine.py` is its public face, and lists what happens in a tick."""
