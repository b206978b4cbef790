"""What the ledger keeps for its reports alone. Each is built from the log, away from the writer."""
