"""From a sentence to a reminder. `understand` is the way in, and `reading` runs these steps:

1. `tokens` cuts the text into words and mends slips. `tags` takes out the #tags.
2. `phrases` finds what may be a time, by the tables in `rules` (`grammar` matches them) and the
   words beside it (`surroundings`, `vocabulary`). Each phrase has `facts`, such as a weekday.
   `coming_back` finds "when I'm back".
3. `request` finds "remind me to". `groups` joins neighbouring phrases, and `selection` decides
   which groups say when to remind.
4. `title` keeps the other words. It asks if they hold a time that was not read (`leftovers`,
   `unknown_times`) or an exception to the one that was (`conditions`), or are not English
   (`foreign`).
5. `anchoring` makes the facts one of the `anchors` (`absolute_facts`, `recurring_facts`), which
   assistants and language models also produce (`anchor_schema`).
6. `resolver` makes the anchor a moment (`dates`, `moments`) or a repeat (`recurrence`,
   `day_rules`, `omissions`, `after_done`, `repeat_words`).

`calendar_terms` holds the units, weekdays and holidays that they all share. `intention` reads
"focus on the report for 25 minutes" with the same parts.
"""
