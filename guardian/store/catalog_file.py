"""Reads the catalog of apps and sites: ours, and the person's additions to it."""

import tomllib
from pathlib import Path

from guardian.engine.tasks.catalog import Catalog
from guardian.errors import Refusal
from guardian.settings.syntax import parse_toml
from guardian.system.home import RESOURCES
from guardian.system.text_files import MissingFile, read_text

LARGEST = 2**20


def load_catalog(extension: Path | None) -> Catalog:
    """An `extension` that does not exist adds nothing."""
    catalog = Catalog()
    catalog.extend(tomllib.loads((RESOURCES / "apps.toml").read_text(encoding="utf-8")))
    if extension is None:
        return catalog
    try:
        text = read_text(extension, LARGEST)
    except MissingFile:
        return catalog
    try:
        catalog.extend(parse_toml(text))
    except Refusal as refusal:
        raise Refusal(f"{extension}: {refusal}") from None
    except (ValueError, RecursionError) as error:
        raise Refusal(f"{extension}: {error}. Mend or remove the file.") from error
    return catalog


def load_catalog_leniently(extension: Path) -> tuple[Catalog, str | None]:
    """Ours alone if theirs has a fault, which is then returned too."""
    try:
        return load_catalog(extension), None
    except Refusal as refusal:
        return load_catalog(None), str(refusal)
