"""The app's stores on SQLite or PostgreSQL."""
