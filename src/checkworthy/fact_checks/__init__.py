"""A desk's earlier fact-checks: reading its archive, indexing it, and matching sentences against the index."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from checkworthy.fact_checks.archives import read_archive
    from checkworthy.fact_checks.fact_check import FactCheck
    from checkworthy.fact_checks.indexing import build_index
    from checkworthy.fact_checks.matching import FactChecks

__all__ = ["FactCheck", "FactChecks", "build_index", "read_archive"]

# Reading an archive should not wait for the search libraries to load.
_MODULES = {"FactCheck": "fact_check", "FactChecks": "matching", "build_index": "indexing", "read_archive": "archives"}


def __getattr__(name: str) -> Any:
    if name in _MODULES:
        return getattr(import_module(f"{__name__}.{_MODULES[name]}"), name)
    raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
