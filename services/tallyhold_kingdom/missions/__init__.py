"""Missions: the games that players are playing, kept on disk and posted to the ledger."""
