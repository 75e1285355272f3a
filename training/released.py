"""Release 0.2.0, from the repository's history. Today's debate models start from its, and are measured beside them."""

import io
import subprocess
import tarfile
from pathlib import Path

from training import workspace

COMMIT = "5095503"


def source() -> Path:
    """The folder from which that release's `checkworthy` can be imported."""
    folder = workspace.RUNS / f"release-{COMMIT}"
    if not folder.exists():
        command = ["git", "archive", COMMIT, "src"]
        packed = subprocess.run(command, cwd=workspace.ROOT.parent, check=True, stdout=subprocess.PIPE).stdout
        with tarfile.open(fileobj=io.BytesIO(packed)) as files:
            files.extractall(folder.with_suffix(".partial"), filter="data")
        folder.with_suffix(".partial").replace(folder)
    return folder.resolve() / "src"


def model(name: str) -> Path:
    return source() / "checkworthy" / "artifacts" / "shipped" / name
