"""Options that several commands share. Give each its default where it is used: `model: Model = None`."""

from collections.abc import Sequence
from pathlib import Path
from typing import Annotated, Literal

import typer

Model = Annotated[
    str | None,
    typer.Option(
        "--model",
        "-m",
        metavar="MODEL",
        help="A name from `checkworthy models`, a folder or a hub id. Without it, `default` reads English and "
        "`multilingual` the rest.",
    ),
]
OneModel = Annotated[
    str, typer.Option("--model", "-m", metavar="MODEL", help="A name from `checkworthy models`, a folder or a hub id.")
]
Reducer = Annotated[
    str | None, typer.Option("--reducer", metavar="MODEL", help="Reduce with this model, not the one that scores.")
]
Device = Annotated[
    Literal["auto", "cpu", "cuda"], typer.Option("--device", case_sensitive=False, help="Where the model runs.")
]
Threshold = Annotated[
    float | None, typer.Option("--threshold", metavar="T", help="Flag from this score up, not from the model's own.")
]
Recall = Annotated[
    float | None,
    typer.Option("--recall", metavar="R", help="Set the threshold that found this share of held-out claims."),
]
AnyLanguage = Annotated[
    bool, typer.Option("--any-language", help="Go ahead with text in a language that the model was not trained on.")
]
Language = Annotated[
    str | None, typer.Option("--language", metavar="CODE", help="The text's language, such as es. Overrules detection.")
]
SaidBy = Annotated[str | None, typer.Option("--said-by", metavar="NAME", help="The speaker of a file that names none.")]
SpeechModel = Annotated[
    str | None,
    typer.Option("--speech-model", metavar="NAME", help="For recordings: a size of Whisper, a folder or a hub id."),
]
SaveCaptions = Annotated[
    Path | None,
    typer.Option("--save-captions", metavar="PATH", help="Keep a recording's transcript in this .vtt file or folder."),
]
Lines = Annotated[bool, typer.Option("--lines", help="Take each line as one text, unsplit.")]
TextColumn = Annotated[
    str | None, typer.Option("--text-column", metavar="COLUMN", help="The column of a table that holds the words.")
]
LabelColumn = Annotated[
    str | None,
    typer.Option("--label-column", metavar="COLUMN", help="The column that holds 1/0, yes/no or true/false."),
]
Explain = Annotated[bool, typer.Option("--explain", help="Show which words made each claim stand out.")]
Format = Annotated[
    Literal["table", "jsonl", "csv", "xlsx", "html"] | None,
    typer.Option("--format", "-f", case_sensitive=False, help="By default a table, or what the suffix of -o says."),
]
Out = Annotated[Path | None, typer.Option("--output", "-o", metavar="OUT", readable=False, help="Write to this file.")]
Flagged = Annotated[bool, typer.Option("--flagged", help="Keep only the sentences that reach the threshold.")]
Speakers = Annotated[
    list[str] | None,
    typer.Option("--speaker", metavar="NAME", help="Keep only this speaker; a surname is enough. Repeat it for more."),
]
WithoutSpeakers = Annotated[
    list[str] | None, typer.Option("--without-speaker", metavar="NAME", help="Leave this speaker out. Repeat for more.")
]
FactCheckIndex = Annotated[
    Path | None,
    typer.Option("--fact-checks", metavar="INDEX", help="Show earlier fact-checks from this `checkworthy index`."),
]
CheckedBefore = Annotated[
    str | None,
    typer.Option("--checked-before", metavar="DATE", help="Leave out fact-checks from this day on, as 2024-05-02."),
]


def filter_note(
    speakers: Sequence[str] | None,
    without_speakers: Sequence[str] | None,
    flagged: bool,
    kinds: Sequence[str] | None = None,
    checked_before: str | None = None,
) -> str | None:
    """Tells a report's reader what the options took out of it. None if nothing."""
    lists = {
        "Only the speakers": speakers,
        "Without the speakers": without_speakers,
        "Only the kinds": kinds,
        "Only fact-checks from before": [checked_before] if checked_before else None,
    }
    notes = [f"{label}: {', '.join(names)}." for label, names in lists.items() if names]
    return " ".join([*(["Only flagged sentences."] if flagged else []), *notes]) or None
