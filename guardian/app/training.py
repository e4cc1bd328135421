"""One fitting, from reading the store to handing the coefficients to whoever writes it."""

import time
from contextlib import closing
from datetime import tzinfo

from guardian.analysis.learning.evidence import Example, load_examples, split_by_day
from guardian.app.requests import request
from guardian.engine.tasks.personal_model import PersonalModel
from guardian.store.database import open_for_reading
from guardian.store.faults import explained
from guardian.store.profile_file import load_profile
from guardian.system.home import Home


def train(home: Home, zone: tzinfo) -> tuple[PersonalModel | None, list[Example]]:
    """With too little evidence there is no model, even if there was one."""
    request(home, "status")  # a running instance saves first
    with explained(), closing(open_for_reading(home)) as connection:
        examples = load_examples(connection, zone)
    before, model = load_profile(home)[0].model, None
    if split := split_by_day(examples):
        from guardian.analysis.learning.fitting import fit_model

        model = fit_model(split, in_use=bool(before and before.beats_default), now=time.time())
    if model or before:
        request(home, "set_model", model=model.to_json() if model else None)
    return model, examples
