"""Rewards as the simulator's bots meet them, and their part of its report."""
