"""The check for money loops (EXC-6): chains that end with more of something and less of nothing.

`search` gives the order of the work. Floating point only ever suggests an answer, which fractions then prove.
"""
