"""Bots that run cities."""
