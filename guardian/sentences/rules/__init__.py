"""The grammar of English times, as tables. `grammar` explains the patterns.

A phrase's value is a dict of facts, named like the fields of an anchor where it has one.
`surroundings` lists the symbols that are looked for, and what each asks of its neighbours.
"""

from guardian.sentences.grammar import Grammar
from guardian.sentences.rules import (
    bounds,
    clocks,
    completion,
    conditions,
    counted_days,
    days,
    exceptions,
    months,
    numbers,
    presence,
    remarks,
    repeats,
    warnings,
    zones,
)

# Of two rules that match the same words, the earlier one wins.
_TABLES = (
    warnings,
    numbers,
    clocks,
    days,
    counted_days,
    repeats,
    months,
    bounds,
    exceptions,
    completion,
    zones,
    remarks,
    presence,
    conditions,
)
GRAMMAR = Grammar(entry for table in _TABLES for entry in table.RULES)
