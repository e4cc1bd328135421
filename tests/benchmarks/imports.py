"""The memory and CPU that importing a long export takes. It needs no desktop."""

import argparse
import os
import subprocess
import tempfile
from pathlib import Path

from tests.rig import first_release, long_exports
from tests.rig.product import COMMAND

WRITERS = {
    "activitywatch": long_exports.write_activitywatch,
    "tockler-csv": long_exports.write_tockler_csv,
    "tockler-json": long_exports.write_tockler_json,
    "trace": long_exports.write_trace,
}


def measure(name, export, variables):
    """The whole command, which starts no child and, with no program running, also stores it."""
    home = tempfile.mkdtemp(dir=export.parent)
    environment = os.environ | variables | {"GUARDIAN_HOME": home, "TZ": "UTC"}
    command = *COMMAND, "import", export
    with subprocess.Popen(command, env=environment, stdout=subprocess.PIPE, text=True) as process:
        said = process.stdout.read()
        _, status, used = os.wait4(process.pid, 0)
    assert status == 0, "The import failed."
    print(said, end="")
    print(
        f"{name}: {used.ru_maxrss / 2**10:,.0f} MB at most, "
        f"{used.ru_utime + used.ru_stime:.1f} s of CPU\n",
        flush=True,
    )


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--megabytes", type=float, default=200)
    parser.add_argument("--format", choices=WRITERS, default="activitywatch")
    parser.add_argument("--beside", action="store_true", help=f"run {first_release.VERSION} too")
    args = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder:
        export = Path(folder) / "export"
        WRITERS[args.format](export, args.megabytes * 2**20)
        print(f"{args.format}, {export.stat().st_size / 2**20:.0f} MB\n", flush=True)
        measure("Now", export, {})
        if args.beside:
            measure(first_release.VERSION, export, first_release.variables())


if __name__ == "__main__":
    main()
