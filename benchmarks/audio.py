"""How many of a debate's flagged claims survive being spoken by synthetic voices and transcribed, and at what cost.

Needs the extra `audio`, and `pip install piper-tts` for the voices. The recording is kept for later runs.
"""

import argparse
import json
import tempfile
import time
from collections import Counter
from difflib import SequenceMatcher
from itertools import count
from pathlib import Path
from typing import Any

import numpy as np
import psutil
from faster_whisper import decode_audio
from huggingface_hub import hf_hub_download
from scipy.signal import resample_poly

from benchmarks.common import COMMAND, DEBATE, save
from checkworthy import Detector, Result, read_transcript
from checkworthy.languages import bare_words
from checkworthy.languages.figures import figures_in
from checkworthy.results import UNSURE_FIGURES
from checkworthy.runtimes.hardware import usable_cores
from tests.support.sound import RATE, music, noise, record, silence

FOLDER = Path(tempfile.gettempdir()) / "checkworthy-audio-benchmark"
VOICES = ("en_US-john-medium", "en_US-ljspeech-medium", "en_GB-cori-high")
ROOM_NOISE = 0.005
Script = dict[str, Any]


def voice(name: str) -> Any:
    from piper import PiperVoice

    locale, person, quality = name.split("-")
    stem = f"en/{locale}/{person}/{quality}/{name}.onnx"
    return PiperVoice.load(*(hf_hub_download("rhasspy/piper-voices", stem + suffix) for suffix in ("", ".json")))


def stage(recording: Path, minutes: float) -> Script:
    """The debate's opening, with a new voice at each turn, and silence, noise or music after each minute of speech."""
    voices, random, turns, breaks = list(map(voice, VOICES)), np.random.default_rng(0), count(), count()
    parts, script, spoken, speaker = [], {"sentences": [], "gaps": []}, 0.0, None

    def add(samples: np.ndarray) -> list[float]:
        start = sum(map(len, parts)) / RATE
        parts.append((samples + random.normal(0, ROOM_NOISE, len(samples))).astype(np.float32))
        return [start, start + len(samples) / RATE]

    for sentence in read_transcript(DEBATE):
        if sentence.speaker != speaker or not parts:
            speaker, speaking = sentence.speaker, voices[next(turns) % len(voices)]
            add(silence(random.uniform(0.2, 1.0)))
        if chunk := list(speaking.synthesize(sentence.text)):
            sound = np.concatenate([part.audio_float_array for part in chunk])
            start, end = add(0.5 * resample_poly(sound, RATE, chunk[0].sample_rate))
            script["sentences"].append({"text": sentence.text, "start": start, "end": end})
            add(silence(random.uniform(0.1, 0.5)))
            if (spoken + end - start) // 60 > spoken // 60:
                script["gaps"].append(add((silence, noise, music)[next(breaks) % 3](random.uniform(4, 15))))
            spoken += end - start
        if spoken >= 60 * minutes:
            break
    record(recording, parts, "aac")
    return script | {"seconds": sum(map(len, parts)) / RATE}


def transcribe(recording: Path, speech_model: str | None) -> tuple[Path, dict[str, float]]:
    """Through the command line, with its start-up."""
    captions = recording.with_suffix(f".{speech_model or 'default'}.vtt")
    captions.unlink(missing_ok=True)
    began = time.perf_counter()
    model = ["--speech-model", speech_model] if speech_model else []
    process = psutil.Popen([*COMMAND, "transcribe", recording, "-o", captions, "--device", "cpu", *model])
    peak, used = 0, 0.0
    while process.poll() is None:
        peak, used = max(peak, process.memory_info().rss), sum(process.cpu_times()[:2])
        time.sleep(0.1)
    assert process.returncode == 0
    cost = {"seconds": time.perf_counter() - began, "processor_seconds": used, "peak_mb": peak / 1e6}
    return captions, {name: round(value) for name, value in cost.items()}


def counterparts(said: list[Result], heard: list[Result]) -> dict[int, Result]:
    """For each sentence, the one heard that holds more than half of its words. Times play no part in it."""
    ours, theirs = ([(word, one.index) for one in side for word in bare_words(one.text)] for side in (said, heard))
    matcher = SequenceMatcher(None, [word for word, _ in ours], [word for word, _ in theirs], autojunk=False)
    shared = Counter(
        (ours[a + step][1], theirs[b + step][1]) for a, b, size in matcher.get_matching_blocks() for step in range(size)
    )
    return {one: heard[other] for (one, other), size in shared.items() if 2 * size > len(bare_words(said[one].text))}


def judge(script: Script, captions: Path) -> dict[str, float]:
    detector, truth = Detector.load(), script["sentences"]
    said, heard = detector.score([one["text"] for one in truth]), detector.score(read_transcript(captions))
    pairs = counterparts(said, heard)
    claims = [one.index for one in said if one.flagged]
    found = [index for index in claims if index in pairs and pairs[index].flagged]
    errors = [abs(pairs[index].start_time - truth[index]["start"]) for index in found]
    figures = Counter[tuple[bool, bool]]()
    for one in heard:
        near = " ".join(s["text"] for s in truth if s["start"] < one.end_time and s["end"] > one.start_time)
        values = {figure.value for figure in figures_in(near, "en")}
        for figure in figures_in(one.text, "en"):
            figures[figure.value in values, one.text[figure.start : figure.end] in one.columns[UNSURE_FIGURES]] += 1
    return {
        "claims": len(claims),
        "claims_found": len(found),
        "found_within_2_seconds": sum(error <= 2 for error in errors),
        "median_time_error": round(float(np.median(errors)), 2),
        "worst_time_error": round(max(errors), 2),
        "gaps": len(script["gaps"]),
        "sentences_in_gaps": sum(a < (s.start_time + s.end_time) / 2 < b for s in heard for a, b in script["gaps"]),
        "wrong_figures": figures[False, True] + figures[False, False],
        "wrong_figures_marked": figures[False, True],
        "right_figures": figures[True, True] + figures[True, False],
        "right_figures_marked": figures[True, True],
    }


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--minutes", type=float, default=20, help="of speech")
    parser.add_argument("--speech-model")
    parser.add_argument("--three-hours", action="store_true", help="compare memory with that for a long recording")
    arguments = parser.parse_args()
    FOLDER.mkdir(exist_ok=True)
    recording = FOLDER / f"debate-{arguments.minutes:.0f}.m4a"
    if not (stored := recording.with_suffix(".json")).exists():
        stored.write_text(json.dumps(stage(recording, arguments.minutes)))
    script = json.loads(stored.read_text())
    minute = decode_audio(str(recording))[: 60 * RATE]
    short = record(FOLDER / "short.wav", [minute[: 5 * RATE]])
    transcribe(short, arguments.speech_model)  # The model is fetched and converted once.
    captions, cost = transcribe(recording, arguments.speech_model)
    figures = {"speech_model": arguments.speech_model or "default", "cores_used": usable_cores()}
    figures |= {"recording_seconds": round(script["seconds"]), **cost, **judge(script, captions)}
    if arguments.three_hours:
        long = record(FOLDER / "long.wav", [minute, *[noise(60, ROOM_NOISE)] * 178, minute])
        figures["three_hours_mostly_quiet"] = transcribe(long, arguments.speech_model)[1]
        long.unlink()
    save(f"audio-{figures['speech_model']}", figures)


if __name__ == "__main__":
    main()
