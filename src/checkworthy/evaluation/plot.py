"""The precision-recall curve and the calibration diagram, side by side."""

import io

import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from sklearn.calibration import calibration_curve
from sklearn.metrics import precision_recall_curve

from checkworthy.evaluation.analysis import Evaluation
from checkworthy.evaluation.metrics import CALIBRATION_BINS, calibration_bins

_LINE, _MARK, _GUIDE = "#1f5fa8", "#c2410c", "#6b7280"


def render_plot(evaluation: Evaluation, format: str = "png") -> bytes:
    """The content of an image file: `png`, `svg` or `pdf`."""
    figure = Figure(figsize=(10, 5.4), layout="constrained")
    figure.suptitle(f"{evaluation.model} on {len(evaluation.labels):,} labelled texts", parse_math=False)
    left, right = figure.subplots(1, 2)
    _precision_recall(left, evaluation)
    _calibration(right, evaluation)
    for axes in (left, right):
        axes.set(xlim=(-0.04, 1.04), ylim=(-0.04, 1.08))
        axes.grid(alpha=0.25)
        axes.spines[["top", "right"]].set_visible(False)
        axes.legend(loc="upper center", bbox_to_anchor=(0.5, -0.13), ncols=2, frameon=False)
    image = io.BytesIO()
    figure.savefig(image, format=format, dpi=130)
    return image.getvalue()


def _precision_recall(axes: Axes, evaluation: Evaluation) -> None:
    precision, recall, _ = precision_recall_curve(evaluation.labels, evaluation.scores, drop_intermediate=True)
    figures = evaluation.metrics
    axes.plot(recall, precision, drawstyle="steps-post", color=_LINE, label="Every threshold")
    axes.axhline(float(np.mean(evaluation.labels)), color=_GUIDE, linestyle="--", label="Flagging at random")
    axes.plot(figures["recall"], figures["precision"], "o", color=_MARK, label=f"Threshold {evaluation.threshold:.3g}")
    axes.set(title=f"Average precision {figures['average_precision']:.3f}", xlabel="Recall", ylabel="Precision")


def _calibration(axes: Axes, evaluation: Evaluation) -> None:
    observed, predicted = calibration_curve(evaluation.labels, evaluation.scores, n_bins=CALIBRATION_BINS)
    _, sizes = np.unique(calibration_bins(np.asarray(evaluation.scores)), return_counts=True)
    axes.plot(predicted, observed, "o-", color=_LINE, label="Bins, with their number of texts")
    axes.plot([0, 1], [0, 1], color=_GUIDE, linestyle="--", label="Perfect")
    for x, y, size in zip(predicted, observed, sizes, strict=True):
        axes.annotate(f"{size:,}", (x, y), xytext=(0, 7), textcoords="offset points", ha="center", fontsize=8)
    axes.set(
        title=f"Calibration error {evaluation.metrics['calibration_error']:.3f}",
        xlabel="Mean score",
        ylabel="Share labelled yes",
    )
