"""The parts of `tallyhold verify`, which `verification.py` puts together."""
