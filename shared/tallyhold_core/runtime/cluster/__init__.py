"""The cluster: which process runs which log, and how their clocks keep together."""
