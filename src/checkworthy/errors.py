"""Errors that a user can act on. The command line exits with 2 on them and the service answers 4xx."""


class CheckworthyError(Exception):
    """Base of every error whose message is meant for the user."""


class InputError(CheckworthyError, ValueError):
    """A file, text or option cannot be used as given."""


class LimitError(InputError):
    """Input is past a stated limit."""


class LanguageError(InputError):
    """The texts are plainly in a language that the model was not trained on."""


class ModelError(CheckworthyError):
    """A model is unknown, damaged or out of reach, or its device is absent."""
