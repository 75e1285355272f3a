"""Options that several commands share. Give each its default where it is used: `model: Model = "default"`."""

from typing import Annotated, Literal

import typer

Model = Annotated[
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
Lines = Annotated[bool, typer.Option("--lines", help="Take each line as one text, unsplit.")]
TextColumn = Annotated[
    str | None, typer.Option("--text-column", metavar="COLUMN", help="The column of a table that holds the words.")
]
LabelColumn = Annotated[
    str | None,
    typer.Option("--label-column", metavar="COLUMN", help="The column that holds 1/0, yes/no or true/false."),
]
