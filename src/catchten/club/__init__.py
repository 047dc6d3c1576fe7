"""What lies above tables, pure: challenges and the days that they belong to."""

__all__: list[str] = []
