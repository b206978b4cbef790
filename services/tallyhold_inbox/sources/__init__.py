"""One module for each service that the inbox follows. Its `NOTICES` gives a function for each event."""
