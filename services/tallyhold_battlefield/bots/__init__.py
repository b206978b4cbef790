"""Guilds of bots that play the war."""
