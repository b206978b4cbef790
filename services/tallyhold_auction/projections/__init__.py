"""What only reports read. It is made from the log, away from the writer."""
