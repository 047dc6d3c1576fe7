"""The policy network: its weights file, and the odds that it gives each card.

A file is in the safetensors format, in F16, BF16 or F32. Its tensors are the layers, by number:

    0.weight            inputs x width       the rows of the active inputs are summed; ReLU
    1.weight, 1.bias    width x next width   ReLU; and so on, for as many hidden layers as there are
    output.weight       outputs x last width
"""

import hashlib
import json
import math
import struct
from array import array
from collections.abc import Iterable, Mapping, Sequence
from functools import cache
from pathlib import Path
from typing import NamedTuple

from catchten.engine import features, kernels, native
from catchten.engine.buffers import Words, aligned, zero_floats
from catchten.engine.history import forget, overlook, with_history
from catchten.engine.position import CARDS, bits_of, face_up, give
from catchten.rules import Card, CatchTenError, Suit, View
from catchten.rules.cards import PACK
from catchten.rules.errors import quote

SHIPPED = Path(__file__).with_name("weights.safetensors")
TEMPERATURE = 0.12  # the odds are trained to fall by a factor of e for each such loss in points
LANES, MOST_UNITS, MOST_LAYERS = 64, 1024, 7  # a layer's width is a multiple of LANES
# The first layer is kept in 16-bit integers, which halves the memory that each run must read.
SCALE = 512
# In memory a model is the number of hidden layers, their widths, and then the tensors in order.
LAYERS, WIDTHS, TENSORS = 0, 1, 1 + MOST_LAYERS
_ARCHITECTURE = "summed rows, dense layers with ReLU, three summed outputs"
_MOST_BYTES = 50_000_000
_DTYPES = {"F16": "e", "BF16": "f", "F32": "f"}  # as `struct` reads them


class Tensor(NamedTuple):
    shape: tuple[int, ...]
    values: Sequence[float]


class Weights(NamedTuple):
    """The tensors of a weights file.

    `inputs` has the size of each feature that the first layer was trained on, in order.
    """

    tensors: dict[str, Tensor]
    inputs: dict[str, int]
    hash: str

    @property
    def widths(self) -> list[int]:
        layers = range(sum(name.endswith(".weight") for name in self.tensors) - 1)
        return [self.tensors[f"{layer}.weight"].shape[1] for layer in layers]


def shapes(widths: Sequence[int]) -> dict[str, tuple[int, ...]]:
    found: dict[str, tuple[int, ...]] = {"0.weight": (features.INPUTS.size, widths[0])}
    for layer, width in enumerate(widths[1:], 1):
        found |= {f"{layer}.weight": (widths[layer - 1], width), f"{layer}.bias": (width,)}
    return found | {"output.weight": (features.OUTPUTS.size, widths[-1])}


def architecture_hash(widths: Sequence[int]) -> str:
    named = [(one.name, one.size) for one in (*features.INPUTS, *features.OUTPUTS)]
    return hashlib.sha256(json.dumps([_ARCHITECTURE, named, widths]).encode()).hexdigest()[:16]


def dumps(tensors: Mapping[str, Tensor]) -> bytes:
    """Return the bytes of a weights file that holds the tensors in half precision."""
    inputs = {feature.name: feature.size for feature in features.INPUTS}
    widths = Weights(dict(tensors), inputs, "").widths
    about = {"hash": architecture_hash(widths), "inputs": json.dumps(inputs)}
    header: dict[str, object] = {"__metadata__": about}
    data = b""
    for name, (shape, values) in tensors.items():
        start, data = len(data), data + struct.pack(f"<{len(values)}e", *values)
        header[name] = {"dtype": "F16", "shape": shape, "data_offsets": [start, len(data)]}
    text = json.dumps(header).encode()
    return struct.pack("<Q", len(text)) + text + data


def read(path: Path) -> Weights:
    """Read and check a weights file, whichever input features it was made for."""
    try:
        with path.open("rb") as file:
            # A read reserves all that it asks for, and a browser never gives memory back.
            data = file.read(min(path.stat().st_size, _MOST_BYTES))
    except OSError as error:
        raise CatchTenError("cannot_read", path=str(path), cause=str(error.strerror)) from None
    try:
        start = 8 + struct.unpack_from("<Q", data)[0]
        header = json.loads(data[8:start])
        about, tensors = header.pop("__metadata__"), {}
        for name, one in header.items():
            if (dtype := one["dtype"]) not in _DTYPES:
                known = ", ".join(_DTYPES)
                raise CatchTenError(
                    "weights_dtype", path=str(path), found=quote(dtype), choices=known
                )
            first, end = one["data_offsets"]
            tensors[name] = _tensor(tuple(one["shape"]), dtype, data[start + first : start + end])
        weights = Weights(tensors, json.loads(about["inputs"]), about["hash"])
        widths = weights.widths
        fits = 0 < len(widths) <= MOST_LAYERS and set(widths) <= {
            *range(LANES, MOST_UNITS + 1, LANES)
        }
        if fits and all(_is_sound(tensor.values) for tensor in tensors.values()):
            return weights
    except CatchTenError:
        raise
    except (ValueError, LookupError, TypeError, AttributeError, RecursionError, struct.error):
        pass
    raise CatchTenError("not_weights", path=str(path))


def _tensor(shape: tuple[int, ...], dtype: str, data: bytes) -> Tensor:
    values, code = array("f"), _DTYPES[dtype]
    for first in range(0, len(data), 1 << 14):  # in pieces, since a browser never frees memory
        piece = data[first : first + (1 << 14)]
        if dtype == "BF16":  # it is the upper half of an F32
            piece = b"".join(b"\0\0" + half for (half,) in struct.iter_unpack("2s", piece))
        values.extend(struct.unpack(f"<{len(piece) // struct.calcsize(code)}{code}", piece))
    if len(values) != math.prod(shape):
        raise ValueError("the tensor is cut short")
    return Tensor(shape, values)


def _is_sound(values: Sequence[float]) -> bool:
    return math.isfinite(sum(values)) and max(-min(values), max(values)) * SCALE < 2**15 - 1


@cache
def load(path: Path = SHIPPED) -> Words:
    weights = read(path)
    if weights.hash != (wanted := architecture_hash(weights.widths)):
        raise CatchTenError(
            "other_weights", path=str(path), found=quote(weights.hash), wanted=wanted
        )
    if {name: one.shape for name, one in weights.tensors.items()} != shapes(weights.widths):
        raise CatchTenError("not_weights", path=str(path))
    first, *rest = (weights.tensors[name].values for name in shapes(weights.widths))
    shorts = array("h", (round(SCALE * value) for value in first))
    return pack(weights.widths, b"".join([shorts, *(array("f", values) for values in rest)]))


def pack(widths: Sequence[int], tensors: bytes) -> Words:
    """Build the kernels' model from its tensors in order: the first scaled, then floats."""
    head = [len(widths), *widths, *[0] * (MOST_LAYERS - len(widths))]
    return aligned(array("q", head).tobytes() + tensors)


def policy(
    view: View,
    model: Words | None = None,
    *,
    forgotten: Iterable[Card] | None = None,
    unnoticed: tuple[int, Suit] | None = None,
) -> dict[Card, float]:
    """Return the policy's chance of each card, best first.

    Of equal cards only the lowest is listed.

    With `forgotten`, those played cards may still be out, and the others' play has shown nothing.
    With `unnoticed`, one seat's play has shown nothing of one suit.
    """
    position, odds = face_up(view, view.totals), zero_floats(36)
    give(position, view.seat, bits_of(view.hand, view.trumps))
    position = with_history(position, view)
    if forgotten is not None:
        forget(position, bits_of(forgotten, view.trumps))
    if unnoticed:
        seat, suit = unnoticed
        overlook(position, seat, bits_of((one for one in PACK if one.suit == suit), view.trumps))
    native.call(kernels.card_odds, model or load(), position, odds)
    listed = [
        (card, chance) for card, chance in zip(CARDS[view.trumps], odds, strict=True) if chance
    ]
    return dict(sorted(listed, key=lambda item: -item[1]))
