"""Builds installers into dist/, from the locked dependencies. Needs Python 3.11 or later.

python3 packaging/build.py deb        on Debian or Ubuntu
python3 packaging/build.py archive    on Debian or Ubuntu, for other distributions
python3 packaging/build.py dmg        on macOS
python3 packaging/build.py bundle     anywhere: only the frozen program, in build/bundle
"""

import argparse
import importlib
import os
import subprocess
import sys
from pathlib import Path

import from_source
from product import BUILD, DIST, PACKAGING, ROOT

ENVIRONMENT = BUILD / "environment"
BUNDLES = BUILD / "bundle"
# Each is a module here with `build(bundles) -> Path`.
INSTALLERS = {"deb": "linux", "archive": "linux", "dmg": "darwin"}
# Modules that PyInstaller has compressed one by one take twice the room in an installer.
FREEZING_VARIABLES = {"PYINSTALLER_ZLIB_COMPRESSION_LEVEL": "0"}


def main() -> int:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("targets", nargs="+", choices=[*INSTALLERS, "bundle"])
    wanted = [name for name in parser.parse_args().targets if name != "bundle"]
    for name in wanted:
        if INSTALLERS[name] != sys.platform:
            system = {"linux": "Linux", "darwin": "macOS"}[INSTALLERS[name]]
            sys.exit(f"The {name} can be built only on {system}: run this there.")
    if Path(sys.prefix).resolve() != ENVIRONMENT.resolve():
        return subprocess.call([prepare_environment(), __file__, *sys.argv[1:]])

    sys.path.append(str(ROOT))  # for the parser and the icon
    if wanted and sys.platform == "linux":
        importlib.import_module("linux_files").install_build_needs()
    from_source.run(
        [sys.executable, *freezing_arguments(BUNDLES, BUILD / "work")],
        "The program could not be frozen: see above.",
        os.environ | FREEZING_VARIABLES,
    )
    DIST.mkdir(exist_ok=True)
    for name in wanted:
        print(importlib.import_module(name).build(BUNDLES))
    return 0


def prepare_environment() -> Path:
    """One of its own, so that no tool or extra of a developer's ends up in an installer."""
    options = [
        "--no-default-groups",
        "--group=bundle",
        *(f"--extra={name}" for name in from_source.EXTRAS),
    ]
    options += ["--no-install-project", "--python", sys.executable]
    environment = {**os.environ, "UV_PROJECT_ENVIRONMENT": str(ENVIRONMENT)}
    environment.pop("VIRTUAL_ENV", None)
    from_source.run(
        [from_source.find_uv(), "sync", "--frozen", "--quiet", *options],
        "The dependencies could not be installed: see above, check the network and try again.",
        environment,
    )
    return ENVIRONMENT / from_source.SCRIPTS / "python"


def freezing_arguments(bundles: Path, work: Path) -> list[str]:
    return [
        *("-m", "PyInstaller", "--noconfirm", "--log-level=WARN"),
        *(f"--distpath={bundles}", f"--workpath={work}", str(PACKAGING / "guardian.spec")),
    ]


if __name__ == "__main__":
    sys.exit(main())
