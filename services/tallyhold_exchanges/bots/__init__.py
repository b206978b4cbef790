"""Exchanges as the simulator's bots make them, and their part of its report."""
