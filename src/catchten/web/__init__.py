"""The server: pages, a small HTTP interface, a socket for each table, and the browser client."""

__all__: list[str] = []
