"""Teach `master`'s policy by self-play."""
