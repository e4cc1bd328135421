import pytest

from guardian.errors import Refusal
from guardian.sentences.understand import understand_leads


@pytest.mark.parametrize(
    ("text", "minutes"),
    [
        ("10m, 30m, 10m", [30, 10]),
        ("1 day and 2 hours before", [1440, 120]),
        ("1h, 10m", [60, 10]),
        ("1h30m", [90]),
        ("an hour and a half", [90]),
        ("twenty five minutes", [25]),
        ("60, 30 and 5 min", [60, 30, 5]),
        ("warning 7 days, 1 hour 20 minutes and 5 minutes before", [10080, 80, 5]),
        (" ", []),
        ("Never", []),
        ("none", []),
    ],
)
def test_lengths_become_warnings_with_the_longest_first(text, minutes):
    assert [seconds / 60 for seconds in understand_leads(text)] == minutes


@pytest.mark.parametrize("text", ["15", "0m", "5pm", "10m after", "2 workdays", "99y", "1m," * 300])
def test_anything_else_is_refused_with_an_example(text):
    with pytest.raises(Refusal, match="30m, 10m"):
        understand_leads(text)
