"""Sound to timed words, through PyAV and faster-whisper, which the extra `audio` installs."""

from checkworthy.errors import ModelError

try:
    import av  # noqa: F401
    import faster_whisper  # noqa: F401
except ImportError as error:
    raise ModelError(
        f"Audio and video need the extra `audio` ({error}). In checkworthy's folder, run: pip install '.[audio]'"
    ) from error
