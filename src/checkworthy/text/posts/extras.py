"""Libraries that only some recipes need."""

from importlib import import_module
from types import ModuleType

from checkworthy.errors import ModelError


def require(module: str, extra: str) -> ModuleType:
    """Import an optional library, or say how to install it."""
    try:
        return import_module(module)
    except ImportError as error:
        raise missing(error.name or module, extra) from error


def missing(package: str, extra: str) -> ModelError:
    """The error for an optional library that is not installed."""
    return ModelError(f"This model needs the package '{package}'. Install it with: pip install 'checkworthy[{extra}]'")
