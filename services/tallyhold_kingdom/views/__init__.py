"""What a client is told. Nothing here changes a game, or tells of what the kingdom has not seen (KIN-6)."""
