"""From a sentence to a reminder.

tokens -> phrases (found by the grammar in `rules`) -> groups -> combine -> an anchor
-> resolver.
`understand` is the way in, `sentence` runs these steps, and `title` keeps what they leave.
"""
