"""SOAP (Vyas and others, 2024): Adam along the principal axes of a layer's gradients.

The facts overlap heavily, and taking that out makes each deal teach nearly twice as much.
"""

import numpy as np

from catchten.engine.net.vectors import Singles

_MEMORY = 0.99
_MOMENTUM = 0.9
_DECAY = 0.08
_TURN_EVERY = 64  # steps; sooner at the start


class Soap:
    def __init__(self, weights: Singles) -> None:
        self.weights = weights
        self.drift, self.spread = np.zeros_like(weights), np.zeros_like(weights)
        self.left, self.right = (np.eye(size, dtype=np.float32) for size in weights.shape)
        self.by_row, self.by_column = np.zeros_like(self.left), np.zeros_like(self.right)

    def step(self, gradient: Singles, rate: float, number: int) -> None:
        for moments, side in ((self.by_row, gradient), (self.by_column, gradient.T)):
            moments *= _MEMORY
            moments += side @ side.T
        if number % _TURN_EVERY == 0 or number in (2, 4, 8, 16, 32):
            self._turn_axes()
        turned = self.left.T @ gradient @ self.right
        self.drift += (1 - _MOMENTUM) * (turned - self.drift)
        self.spread += (1 - _MEMORY) * (turned * turned - self.spread)
        change = self.drift / (np.sqrt(self.spread / (1 - _MEMORY**number)) + 1e-3)
        self.weights -= rate * (self.left @ change @ self.right.T + _DECAY * self.weights)

    def _turn_axes(self) -> None:
        left, right = np.linalg.eigh(self.by_row)[1], np.linalg.eigh(self.by_column)[1]
        rows, columns = left.T @ self.left, self.right.T @ right
        self.drift = rows @ self.drift @ columns
        self.spread = rows**2 @ self.spread @ columns**2
        self.left, self.right = left, right
