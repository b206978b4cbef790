"""The auction house's bots, and its part of the simulator's report."""
