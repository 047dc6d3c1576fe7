"""The exact solver. Its working memory is laid out in `engine/workspace.py`."""
