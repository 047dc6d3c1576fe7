"""Numba kernels: the rules again on bitboards, and the searches that run on them.

Importing this package is cheap. Numba is loaded by its modules.
"""

__all__: list[str] = []
