"""The real app under an owned clock.

`world.py` runs it, and any test may use that. `simulator.py` lets seeded people loose on it.
"""
