"""The shop's bots, and its part of the simulator's report."""
