"""One table, pure: its state, events, commands, timers and views. Nothing here does I/O."""

__all__: list[str] = []
