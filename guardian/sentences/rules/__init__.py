"""The grammar of English times, as tables. `grammar` explains the patterns.

A phrase's value is a dict of facts, named like the fields of an anchor where it has one.
`phrases` lists the symbols that it looks for in a sentence, and what each asks of its neighbours.
"""

from guardian.sentences.grammar import Grammar
from guardian.sentences.rules import (
    clocks,
    conditions,
    days,
    numbers,
    presence,
    remarks,
    repeats,
    warnings,
    zones,
)

_TABLES = (numbers, clocks, days, repeats, zones, remarks, presence, warnings, conditions)
GRAMMAR = Grammar(entry for table in _TABLES for entry in table.RULES)
