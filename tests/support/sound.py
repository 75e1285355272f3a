"""Synthetic speech from espeak-ng, and recordings of it in any container."""

import io
import subprocess
from fractions import Fraction

import av
import numpy as np
from faster_whisper import decode_audio

RATE = 16_000


def speech(text, voice="en-us"):
    spoken = subprocess.run(["espeak-ng", "-v", voice, "-s", "150", "--stdout", text], capture_output=True, check=True)
    return decode_audio(io.BytesIO(spoken.stdout))


def silence(seconds):
    return np.zeros(int(seconds * RATE), np.float32)


def noise(seconds, level=0.05):
    return np.random.default_rng(0).normal(0, level, int(seconds * RATE)).astype(np.float32)


def music(seconds):
    """Struck chords, two to the second."""
    time = np.arange(int(seconds * RATE)) / RATE
    root = 220 * 2 ** (np.random.default_rng(0).integers(0, 12, int(2 * seconds) + 1)[(2 * time).astype(int)] / 12)
    chord = sum(np.sin(2 * np.pi * root * ratio * time) for ratio in (1, 1.25, 1.5, 2))
    return (0.08 * chord * np.exp(-5 * (time % 0.5))).astype(np.float32)


def record(path, parts, codec="pcm_s16le", picture=False):
    """Write the parts, which may be many, one after the other. With no parts, the file has no sound track."""
    with av.open(str(path), "w") as container:
        sound = container.add_stream(codec, rate=RATE, layout="mono") if parts else None
        if picture:
            video = container.add_stream("mpeg4", rate=1, width=32, height=32)
            container.mux([*video.encode(av.VideoFrame(32, 32, "yuv420p")), *video.encode()])
        written = 0
        for samples in (part[at : at + RATE // 4] for part in parts for at in range(0, len(part), RATE // 4)):
            frame = av.AudioFrame.from_ndarray(samples[None], "flt", "mono")
            frame.sample_rate, frame.time_base, frame.pts = RATE, Fraction(1, RATE), written
            container.mux(sound.encode(frame))
            written += len(samples)
        if sound:
            container.mux(sound.encode())
    return path
