"""Speed and memory, measured from outside. Run with `make bench`."""
