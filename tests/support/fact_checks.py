"""The invented archive that goes with examples/debate.txt, and indexes of it."""

from pathlib import Path

from checkworthy.fact_checks import build_index, read_archive

EXAMPLES = Path(__file__).parents[2] / "examples"
ARCHIVE = EXAMPLES / "fact-checks.csv"


def example_index(folder, archive=ARCHIVE):
    """Builds `folder`/index from an archive."""
    build_index(read_archive([archive]).fact_checks, Path(folder, "index"))
    return Path(folder, "index")
