"""Grouping windows so that little of the arithmetic goes to padding."""

from collections.abc import Iterator, Sequence

import numpy as np

from checkworthy.text.encoding import Window


def by_length(windows: Sequence[Window], budget: int, *, padded: bool = True) -> Iterator[list[int]]:
    """Positions of windows of like length, each batch holding at most `budget` tokens once padded."""
    batch: list[int] = []
    for position in sorted(range(len(windows)), key=lambda position: len(windows[position].ids)):
        length = len(windows[position].ids)
        if batch and (
            (len(batch) + 1) * max(length, 1) > budget or (not padded and length != len(windows[batch[0]].ids))
        ):
            yield batch
            batch = []
        batch.append(position)
    if batch:
        yield batch


def in_given_order(batches: Sequence[Sequence[int]], outputs: Sequence[np.ndarray]) -> np.ndarray:
    """The rows of each batch's outputs, put back where their windows stood."""
    return np.concatenate(outputs)[np.argsort(np.concatenate(batches))]


def pad(windows: Sequence[Window]) -> tuple[np.ndarray, np.ndarray]:
    """Token ids padded on the right, and the mask of the real ones."""
    lengths = np.array([len(window.ids) for window in windows])
    mask = np.arange(max(lengths.max(), 1)) < lengths[:, None]
    ids = np.zeros(mask.shape, dtype=np.int64)
    ids[mask] = [token for window in windows for token in window.ids]
    return ids, mask


def pack_rows(lengths: Sequence[int], width: int) -> Iterator[list[int]]:
    """Fill rows of `width` tokens with whole windows, each time taking the longest that still fits."""
    waiting: list[list[int]] = [[] for _ in range(width + 1)]
    for position, length in enumerate(lengths):
        waiting[length].append(position)
    left = len(lengths)
    while left:
        row: list[int] = []
        room = length = width
        while length >= 0:
            if waiting[length]:
                row.append(waiting[length].pop())
                room -= length
                length = min(length, room)
            else:
                length -= 1
        left -= len(row)
        yield row
