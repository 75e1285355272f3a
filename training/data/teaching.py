"""A teacher's answers. They take most of a build's time, so each text's is kept and never asked for twice."""

import sqlite3
from collections.abc import Sequence
from contextlib import closing
from pathlib import Path

import numpy as np

from checkworthy import Detector
from checkworthy.finetune.trainer import Trainer
from training import workspace

_CHUNK = 4000


def answers(teacher: Path, texts: Sequence[str], trainer: Trainer) -> np.ndarray:
    """The log-odds of each of the teacher's outputs, a row for each text."""
    detector = Detector.load(teacher, device=trainer.device)
    (workspace.RUNS / "answers").mkdir(parents=True, exist_ok=True)
    with closing(sqlite3.connect(workspace.RUNS / "answers" / f"{detector.info.fingerprint}.sqlite")) as kept:
        kept.execute("CREATE TABLE IF NOT EXISTS answers (text TEXT, outputs BLOB)")
        known = dict(kept.execute("SELECT * FROM answers"))
        new = [text for text in dict.fromkeys(texts) if text not in known]
        for start in range(0, len(new), _CHUNK):
            chunk = new[start : start + _CHUNK]
            outputs = detector.model.raw_outputs(chunk).astype(np.float32)
            found = dict(zip(chunk, map(np.ndarray.tobytes, outputs), strict=True))
            with kept:
                kept.executemany("INSERT INTO answers VALUES (?, ?)", found.items())
            known |= found
            if trainer.progress:
                trainer.progress(f"Asking {detector.name}", start + len(chunk), len(new))
    joined = np.frombuffer(b"".join(known[text] for text in texts), np.float32)
    return joined.reshape(len(texts), detector.model.manifest.network.outputs)
