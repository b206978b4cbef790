"""The league's part in a simulation, and in its report."""
