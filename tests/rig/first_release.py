"""Release 1.0.0, taken from the history, to run beside today's code on the same libraries."""

import compileall
import io
import subprocess
import tarfile
import tempfile
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
COMMIT, VERSION = "77c14ef", "1.0.0"


def source():
    """The folder with its files."""
    folder = ROOT / "build" / f"source-{VERSION}"
    if not folder.exists():
        done = subprocess.run(("git", "archive", COMMIT), cwd=ROOT, capture_output=True)
        assert done.returncode == 0, f"This clone lacks {COMMIT}: run `git fetch --unshallow`."
        folder.parent.mkdir(exist_ok=True)
        draft = Path(tempfile.mkdtemp(dir=folder.parent))
        with tarfile.open(fileobj=io.BytesIO(done.stdout)) as archive:
            archive.extraction_filter = getattr(tarfile, "data_filter", None)
            archive.extractall(draft)
        draft.chmod(0o755)
        draft.rename(folder)
        for package in ("guardian", "monitor", "notifier"):
            compileall.compile_dir(folder / package, quiet=2)
    return folder


def variables():
    """With these in its environment, `python -m guardian` is that release, as are its children."""
    return {"PYTHONPATH": str(source()), "PYTHONSAFEPATH": "1"}
