"""The test kit for the author of a game system."""
