"""The service's store on SQLite or PostgreSQL, through SQLAlchemy."""

__all__: list[str] = []
