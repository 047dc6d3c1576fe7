"""A whole training run, with checkpoints, a plot and the weights to ship."""

from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import numpy as np

from catchten.extras import needs_extra
from catchten.lab.training.school import EXAMS, PARTS, School

_EXAM_EVERY = 128  # steps


def train(folder: Path, deals: int, seed: int, progress: Callable[[float, str], None]) -> Path:
    """Carry on from the folder's checkpoint, if it has one. Returns the file of weights."""
    with needs_extra("train"):
        import matplotlib  # noqa: F401  (better to miss it now than at the first checkpoint)
    folder.mkdir(parents=True, exist_ok=True)
    checkpoint = folder / "checkpoint.npz"
    school = School.load(checkpoint) if checkpoint.exists() else School(seed)
    note = ""
    with ThreadPoolExecutor(PARTS) as pool:
        while school.deals < deals:
            school.step(school.deals / deals, pool.map)
            if school.steps % _EXAM_EVERY == 0 or school.deals >= deals:
                marks = school.examine()
                note = "  ".join(f"{name}: {marks[name]:+.2f}" for name in EXAMS)
                school.save(checkpoint)
                np.save(folder / "weights.npy", school.policy.astype(np.float16))
                _plot(school.marks, folder / "strength.png")
            progress(min(deals, school.deals), note)
    return folder / "weights.npy"


def _plot(marks: list[dict[str, float]], path: Path) -> None:
    from matplotlib.figure import Figure

    figure = Figure(figsize=(7, 3.6), layout="constrained")
    axes = figure.subplots()
    for name in EXAMS:
        label = f"{name} alone" if name.isdigit() else name
        axes.plot([m["deals"] / 1e6 for m in marks], [m[name] for m in marks], label=label)
    axes.set(xlabel="million deals of self-play", ylabel="points a deal against the playout habits")
    axes.grid(alpha=0.3)
    axes.legend()
    figure.savefig(path, dpi=100)
