"""Folder trees of invented transcripts, for the batch tests."""

import json

CLAIM = "Rents rose 40 percent since 2019."
SPEECH = f"MORENO: Thank you. {CLAIM}\n"
CAPTIONS = "1\n00:00:01,000 --> 00:00:04,000\nOKAFOR: We cut crime by 12 percent last year.\n"


def plant(root, files):
    for name, content in files.items():
        path = root / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(content.encode() if isinstance(content, str) else content)
    return root


def meetings(count, turns):
    def meeting(number):
        return "".join(f"OKAFOR: Ward {number} lost {turn + 2} clinics since 2015. Thanks.\n" for turn in range(turns))

    return {f"year{number % 3}/meeting{number:02}.txt": meeting(number) for number in range(count)}


def contents(root):
    """Every file's bytes, hidden ones too."""
    return {path.relative_to(root).as_posix(): path.read_bytes() for path in root.rglob("*") if path.is_file()}


def visible(root):
    return sorted(name for name in contents(root) if not name.startswith("."))


def rows(path):
    return [json.loads(line) for line in path.read_bytes().splitlines()]
