"""Real processes are killed, frozen and starved of disk under load, and the auditor judges what is left."""
