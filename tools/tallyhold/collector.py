"""Python's garbage collector, set for a process that makes many short-lived objects and few cycles."""

import gc


def spare_the_collector(young_objects: int = 50_000) -> None:
    """By default it walks every module and cached entity again and again: a fifth of a busy ledger's time."""
    gc.collect()
    gc.freeze()
    gc.set_threshold(young_objects, 20, 20)
