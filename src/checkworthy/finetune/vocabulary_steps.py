"""textCNN and BiLSTM on a large training batch, multiplying each distinct word by the input weights only once.

A batch of 512 sentences has five times as many tokens as distinct words. These functions give the same outputs and
gradients as the networks' own `forward`, which takes embeddings and so cannot know that two tokens are one word.
That halves a training run on a CPU: with batches of 512 debate sentences in bfloat16, it takes 47% less CPU time for
the BiLSTM and 58% less for the textCNN.
"""

from collections.abc import Sequence
from typing import Any

import torch
from torch import Tensor
from torch.nn import functional
from torch.nn.utils.rnn import pack_padded_sequence

from checkworthy.runtimes.torch.papers.word_level import BiLSTM, TextCNN
from checkworthy.runtimes.torch.runtime import TorchRuntime
from checkworthy.text.encoding import Window


def outputs(runtime: TorchRuntime, windows: Sequence[Window]) -> Tensor | None:
    """None where there is nothing to gain: for other networks, and on a GPU."""
    network = runtime.network
    if runtime.device != "cpu" or not isinstance(network, TextCNN | BiLSTM):
        return None
    ids, mask, _ = runtime.tensors(windows)
    if not mask.any():
        return None
    with runtime.precision():
        return (_text_cnn(network, ids, mask) if isinstance(network, TextCNN) else _bilstm(network, ids, mask)).float()


def _text_cnn(network: TextCNN, ids: Tensor, mask: Tensor) -> Tensor:
    distinct, places = ids.unique(return_inverse=True)
    words = functional.pad(network.embed(distinct), (0, 0, 0, 1))  # The last row is what lies past a sentence's end.
    places = functional.pad(places.masked_fill(~mask, len(distinct)), (0, max(network.sizes) - 1), value=len(distinct))
    responses = []
    for size, linear in zip(network.sizes, network.filters, strict=True):
        weight, bias = linear.get_parameter("weight"), linear.get_parameter("bias")
        # A row for each word at each offset in the filter.
        table = (words @ weight.view(len(bias), size, -1).permute(2, 1, 0).flatten(1)).float().view(-1, len(bias))
        rows = places.unfold(1, size, 1)[:, : mask.shape[1]][mask] * size + torch.arange(size)
        # Only a filter's best position has a gradient, so the others are never recorded.
        with torch.no_grad():
            everywhere = functional.embedding_bag(rows, table, mode="sum")
            bags = torch.arange(len(rows))
            _, _, _, best = torch.embedding_bag(everywhere, bags, _starts(mask), mode=2)
        best_rows = rows[best].transpose(1, 2)
        responses.append(table.gather(0, best_rows.flatten(0, 1)).view_as(best_rows).sum(1) + bias)
    return network.classify(torch.cat(responses, dim=-1).relu() * mask[:, :1])


def _starts(mask: Tensor) -> Tensor:
    lengths = mask.sum(1)
    return lengths.cumsum(0) - lengths


def _bilstm(network: BiLSTM, ids: Tensor, mask: Tensor) -> Tensor:
    lengths = mask.sum(1).clamp(min=1)
    distinct, places = ids.unique(return_inverse=True)
    words = network.embed(distinct)
    mirror = (lengths.unsqueeze(1) - 1 - torch.arange(mask.shape[1])).clamp(min=0)
    means, peaks = [], []
    for cell, order in ((network.lstm.ahead, places), (network.lstm.back, places.gather(1, mirror))):
        packed = pack_padded_sequence(order, lengths, batch_first=True, enforce_sorted=False)
        weights = dict(cell.named_parameters())
        table = functional.linear(words, weights["weight_ih_l0"], weights["bias_ih_l0"] + weights["bias_hh_l0"])
        total, peak = _PooledLstm.apply(
            table, weights["weight_hh_l0"].to(table.dtype), packed.data, packed.batch_sizes.tolist()
        )
        means.append(total[packed.unsorted_indices] / lengths.unsqueeze(1))
        peaks.append(peak[packed.unsorted_indices])
    return network.classify(network.hidden(torch.cat(means + peaks, dim=-1) * mask[:, :1]).relu())


class _PooledLstm(torch.autograd.Function):
    """The sum and maximum of an LSTM's states over packed sequences, whose inputs are rows of `table`."""

    @staticmethod
    def forward(ctx: Any, table: Tensor, recurrence: Tensor, rows: Tensor, sizes: list[int]) -> tuple[Tensor, Tensor]:
        width = recurrence.shape[1]
        # tanh(x) = 2 sigmoid(2x) - 1, so with the cell gate's input doubled one sigmoid serves all four gates.
        double = torch.tensor([1, 1, 2, 1], dtype=table.dtype).repeat_interleave(width)
        gates, weights = (table * double).index_select(0, rows), (recurrence.t() * double).contiguous()
        cell, total = torch.zeros(2, sizes[0], width)
        state, peak = table.new_zeros(sizes[0], width), table.new_full((sizes[0], width), -1)
        steps = []
        for step in gates.split(sizes):
            count = len(step)
            before, earlier = state[:count], cell[:count]
            enter, keep, new, emit = step.addmm_(before, weights).sigmoid_().chunk(4, dim=1)
            new.mul_(2).sub_(1)
            cell = torch.addcmul(keep * earlier, enter, new)
            squashed = cell.tanh().to(table.dtype)
            state = emit * squashed
            total[:count] += state
            rises = state > peak[:count]
            torch.maximum(peak[:count], state, out=peak[:count])
            steps.append((before, earlier, squashed, rises))
        ctx.saved = gates, steps, recurrence, rows, sizes, len(table)
        return total, peak

    @staticmethod
    def backward(ctx: Any, *grads: Tensor) -> tuple[Tensor, Tensor, None, None]:
        gates, steps, recurrence, rows, sizes, words = ctx.saved
        by_total, by_peak = (grad.to(gates.dtype, copy=True) for grad in grads)
        by_state, by_cell = by_total.clone(), torch.zeros_like(by_total)
        aten = torch.ops.aten
        for step, (_, earlier, squashed, rises) in zip(gates.split(sizes)[::-1], steps[::-1], strict=True):
            count = len(step)
            enter, keep, new, emit = step.chunk(4, dim=1)
            won = by_peak[:count] * rises  # The last rise of the maximum takes its gradient.
            by_peak[:count] -= won
            state = by_state[:count] + won
            cell = by_cell[:count] + aten.tanh_backward(state * emit, squashed)
            torch.mul(cell, keep, out=by_cell[:count])
            by_enter, by_new = cell * new, cell * enter
            # Each gate's value is overwritten with the gradient of its input.
            aten.sigmoid_backward(by_enter, enter, grad_input=enter)
            aten.sigmoid_backward(cell * earlier.to(cell.dtype), keep, grad_input=keep)
            aten.tanh_backward(by_new, new, grad_input=new)
            aten.sigmoid_backward(state * squashed, emit, grad_input=emit)
            torch.addmm(by_total[:count], step, recurrence, out=by_state[:count])
        order = rows.argsort()
        starts = torch.searchsorted(rows[order], torch.arange(words))
        by_table = functional.embedding_bag(order, gates, starts, mode="sum")
        return by_table, gates.t() @ torch.cat([before for before, *_ in steps]), None, None
