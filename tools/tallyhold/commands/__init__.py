"""What each command does. `tallyhold.cli` imports one only when it is run."""
