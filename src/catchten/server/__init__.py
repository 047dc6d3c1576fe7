"""The app on a server: HTTP, sockets, limits and threads."""
