"""A run: find the inputs, skip what is current, score the rest and write each output as it comes."""

from collections.abc import Callable, Iterator
from contextlib import ExitStack
from dataclasses import dataclass, field
from pathlib import Path

from checkworthy.batch import inputs
from checkworthy.batch.outputs import Blocked, OutputFolder
from checkworthy.batch.scorer import Options, Scorer
from checkworthy.errors import CheckworthyError, InputError
from checkworthy.languages import language_code
from checkworthy.transcripts import SUFFIXES
from checkworthy.transcripts.recordings import Transcriber, is_recording


@dataclass
class Summary:
    """What became of each input, by its name within the input folder; the dicts give the reason."""

    scored: list[str] = field(default_factory=list)
    unchanged: list[str] = field(default_factory=list)
    failed: dict[str, str] = field(default_factory=dict)
    ignored: dict[str, str] = field(default_factory=dict)
    stale: list[str] = field(default_factory=list)
    """Out-of-date outputs that nothing replaced, by their names within the output folder."""
    edited: list[str] = field(default_factory=list)
    """Outputs that something else had changed, by the names that they were moved to."""
    missing: list[str] = field(default_factory=list)
    """Inputs that are gone, for as long as their outputs are kept as stale."""
    unsettled: dict[str, str] = field(default_factory=dict)
    """The inputs scored in this run that have sentences whose speaker could not be settled, each with a notice."""
    notices: dict[str, str] = field(default_factory=dict)
    """For the inputs scored in this run, the line on what was left out in reading, which includes `unsettled`."""


def run_batch(
    input_dir: str | Path,
    output_dir: str | Path,
    options: Options | None = None,
    *,
    device: str = "auto",
    ray_address: str | None = None,
    progress: Callable[[str, int, int], None] | None = None,
) -> Summary:
    """Bring `output_dir` up to date with `input_dir`. A bad file is recorded in the summary, not raised.

    Args:
        input_dir: A folder tree of transcripts and recordings.
        output_dir: Gets `a/b.txt.FORMAT` for each `a/b.txt`, and the captions of each recording.
        options: What each output holds.
        device: "cpu", "cuda", or "auto" for a GPU if there is one.
        ray_address: Score on this Ray cluster: HOST:PORT, ray://HOST:PORT, "auto" or "local".
        progress: Told the stage, how many files are done and how many there are.
    """
    options = options or Options()
    source, target = Path(input_dir).resolve(), Path(output_dir).resolve()
    listing = _list_inputs(source, target)
    summary = Summary(failed=listing.unreadable, ignored=listing.ignored)
    # With Ray, this process only fingerprints the model, and needs no GPU.
    scorer = Scorer(options, device="cpu" if ray_address else device)
    known = set(listing.transcripts)
    language = options.language and language_code(options.language)
    transcriber = Transcriber(options.speech_model, language=language, device="auto" if ray_address else device)

    def read(name: str) -> bytes | str:
        if is_recording(source / name):
            return transcriber.captions(source / name, save=target / f"{name}.vtt", progress=progress)
        return inputs.read(source / name)

    def key_of(name: str) -> str | None:
        try:
            return scorer.key(read(name)) if name in known else None
        except CheckworthyError:
            return None

    def read_each(names: list[str]) -> Iterator[tuple[str, bytes | str]]:
        for name in names:
            try:
                if target in source.parents and (target / name).is_relative_to(source):
                    raise InputError("Its output would lie inside the input folder. Choose another output folder.")
                yield name, read(name)
            except CheckworthyError as error:
                summary.failed[name] = str(error).removeprefix(f"{source / name}: ")

    with ExitStack() as stack:
        if ray_address:
            from checkworthy.batch import cluster

            stack.enter_context(cluster.connect(ray_address, device))
        folder = stack.enter_context(OutputFolder.open(target))
        folder.review(key_of)
        pending: list[str] = []
        for name in listing.transcripts:
            (summary.unchanged if folder.is_current(f"{name}.{options.format}") else pending).append(name)
        files = read_each(pending)
        outcomes = cluster.score(files, scorer, device) if ray_address else (scorer.score(*file) for file in files)
        for done, outcome in enumerate(outcomes, 1):
            try:
                if outcome.error is not None:
                    raise Blocked(outcome.error)
                folder.write(f"{outcome.name}.{options.format}", outcome.key, outcome.content)
                summary.scored.append(outcome.name)
                if outcome.notice:
                    summary.notices[outcome.name] = outcome.notice
                if outcome.unsettled:
                    summary.unsettled[outcome.name] = outcome.unsettled
            except Blocked as error:
                summary.failed[outcome.name] = str(error)
            if progress:
                progress("Scoring files", done, len(pending))
        summary.stale, summary.edited = folder.stale(), folder.edited
    summary.missing = sorted({name.rsplit(".", 2)[0] for name in summary.stale} - known)  # INPUT.FORMAT.stale
    return summary


def _list_inputs(source: Path, target: Path) -> inputs.Listing:
    if source == target:
        raise InputError("The output folder must not be the input folder itself. A folder inside it is fine.")
    listing = inputs.find(source, target)
    if "." in listing.unreadable:
        raise InputError(f"Cannot read the folder {source}: {listing.unreadable['.']}.")
    if not listing.transcripts:
        raise InputError(f"{source} holds no transcripts ({', '.join(sorted(SUFFIXES))}).")
    return listing
