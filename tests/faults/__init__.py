"""The fault simulation and its auditor. See docs/reliability.md."""
