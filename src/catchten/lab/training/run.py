"""A whole training run, with checkpoints, a plot and the weights to ship."""

from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from zipfile import BadZipFile

from matplotlib.figure import Figure

from catchten.lab.training import network
from catchten.lab.training.trainer import EVALUATED, PARTS, Trainer
from catchten.rules import CatchTenError

_CHECKPOINT_EVERY = 128  # steps


def train(
    folder: Path, deals: int, seed: int, start: Path | None, progress: Callable[[float, str], None]
) -> Path:
    """Carry on from the folder's checkpoint, or else from `start`. Returns the file of weights."""
    checkpoint, weights = folder / "checkpoint.npz", folder / "weights.safetensors"
    try:
        trainer = Trainer.load(checkpoint)
    except FileNotFoundError:
        trainer = Trainer(seed, network.read(start) if start else None)
    except (ValueError, KeyError, EOFError, BadZipFile):
        raise CatchTenError("other_checkpoint", path=str(checkpoint)) from None
    folder.mkdir(parents=True, exist_ok=True)

    def save() -> str:
        margins = trainer.evaluate()
        trainer.save(checkpoint)
        weights.with_suffix(".draft").write_bytes(network.dumps(trainer.params))
        weights.with_suffix(".draft").replace(weights)
        _plot(trainer.history, folder / "strength.png")
        return "  ".join(f"{name}: {margins[name]:+.2f}" for name in EVALUATED)

    note = ""
    with ThreadPoolExecutor(PARTS) as pool:
        while trainer.deals < deals:
            trainer.step(trainer.deals / deals, pool.map)
            if trainer.steps % _CHECKPOINT_EVERY == 0:
                note = save()
            progress(min(deals, trainer.deals), note)
    progress(deals, save())
    return weights


def _plot(history: list[dict[str, float]], path: Path) -> None:
    figure = Figure(figsize=(7, 3.6), layout="constrained")
    axes = figure.subplots()
    for name in EVALUATED:
        label = f"{name} alone" if name.isdigit() else name
        axes.plot([m["deals"] / 1e6 for m in history], [m[name] for m in history], label=label)
    axes.set(xlabel="million deals of self-play", ylabel="points a deal against rules of thumb")
    axes.grid(alpha=0.3)
    axes.legend()
    figure.savefig(path, dpi=100)
