"""Writing: the one writer of a log, which decides jobs in turn and commits them in groups."""
