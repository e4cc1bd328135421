"""Which titles mean the same, by the embedding model."""

from itertools import combinations

from guardian.engine.delivery.similarity import SAME_FROM, telling_words


def alike_pairs(model: str, titles: list[str]) -> list[tuple[str, str]]:
    from guardian.integrations.search.embedding import Embedder

    cosines = Embedder(model).similarities(titles, titles)
    return [
        (one, other)
        for (row, one), (column, other) in combinations(enumerate(titles), 2)
        if cosines[row][column] >= SAME_FROM and not differ_in_a_detail(one, other)
    ]


def differ_in_a_detail(one: str, other: str) -> bool:
    """To the model, "call mom" and "call dad" are much the same. Hiding one would lose it."""
    ours, theirs = telling_words(one), telling_words(other)
    swapped = len(ours - theirs) == len(theirs - ours) == 1
    says_more = ours < theirs or theirs < ours  # "wash the car", "wash and sell the car"
    return swapped or says_more or any(each.isdigit() for word in ours ^ theirs for each in word)
