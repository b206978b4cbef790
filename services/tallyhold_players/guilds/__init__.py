"""Guilds: who is in one, in which role, and its treasury (GLD-1 to GLD-4)."""
