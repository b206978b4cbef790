"""One module for each scenario, found by its file name.

Its docstring's first line describes it, and its `measure(options)` yields `Figure`s.
"""
