"""A cluster in virtual time, whose processes, network, disk and clocks fail as a seed says."""
