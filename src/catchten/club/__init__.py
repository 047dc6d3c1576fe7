"""What lies above tables, pure: challenges, members, evenings, standings and ratings."""

__all__: list[str] = []
