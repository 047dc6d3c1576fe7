"""Weights that another program has saved, in the types that safetensors has."""

import json
import struct

import numpy as np
import pytest

from catchten import CatchTenError
from catchten.engine import model


def saved_as(path, dtype, kind):
    """Write the shipped weights in another type, and return the values that were written."""
    weights, data = model.read(model.SHIPPED), b""
    header = {"__metadata__": {"hash": weights.hash, "inputs": json.dumps(weights.inputs)}}
    arrays = {name: np.array(one.values).astype(kind) for name, one in weights.tensors.items()}
    for name, values in arrays.items():
        offsets = [len(data), len(data := data + values.tobytes())]
        shape = weights.tensors[name].shape
        header[name] = {"dtype": dtype, "shape": shape, "data_offsets": offsets}
    text = json.dumps(header).encode()
    path.write_bytes(struct.pack("<Q", len(text)) + text + data)
    return {name: values.astype(float).tolist() for name, values in arrays.items()}


@pytest.mark.parametrize(
    ("dtype", "kind"), [("F16", "float16"), ("BF16", "bfloat16"), ("F32", "float32")]
)
def test_weights_are_read_in_the_type_that_the_file_names(tmp_path, dtype, kind):
    if dtype == "BF16":
        pytest.importorskip("ml_dtypes")  # it comes with JAX, and gives NumPy the type
    written = saved_as(path := tmp_path / "w.safetensors", dtype, kind)
    assert {name: list(one.values) for name, one in model.read(path).tensors.items()} == written
    assert len(model.load(path)) == len(model.load())


@pytest.mark.parametrize(("dtype", "kind"), [("I16", "int16"), ("F64", "float64")])
def test_weights_of_another_type_are_refused_by_its_name(tmp_path, dtype, kind):
    saved_as(path := tmp_path / "w.safetensors", dtype, kind)
    with pytest.raises(CatchTenError, match=f"of type {dtype}: .* F16, BF16, F32"):
        model.load(path)
