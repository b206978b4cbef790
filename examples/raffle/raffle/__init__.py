"""A raffle for any Tallyhold game."""
