"""The use cases and the live rooms. They know neither HTTP nor SQL, and start no thread."""

__all__: list[str] = []
