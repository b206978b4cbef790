"""The ledger: every balance, as a fold of one append-only log of transfers."""
