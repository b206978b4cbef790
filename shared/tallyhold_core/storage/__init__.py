"""One SQL database per world: every service's log, the outcomes of its requests, and its caches."""
