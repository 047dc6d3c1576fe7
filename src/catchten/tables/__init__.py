"""Live tables: seats, commands and the stored log. Nothing here knows of HTTP."""

__all__: list[str] = []
