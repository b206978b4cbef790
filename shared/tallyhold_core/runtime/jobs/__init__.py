"""Jobs: what a writer is handed, how they wait their turn, and the commit that they add to."""
