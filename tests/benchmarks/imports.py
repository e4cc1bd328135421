"""The memory and CPU that importing a long export takes. It needs no desktop."""

import argparse
import tempfile
from pathlib import Path

from tests.rig import first_release
from tests.rig.long_exports import WRITERS, measured_import


def measure(name, export, variables):
    said, megabytes, seconds = measured_import(export, variables)
    print(f"{said}\n{name}: {megabytes:,.0f} MB at most, {seconds:.1f} s of CPU\n", flush=True)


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
