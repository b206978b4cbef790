"""`python -m tallyhold` is the same as `tallyhold`."""

from tallyhold.cli import main

main()
