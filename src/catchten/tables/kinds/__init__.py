"""A module for each kind of table: its first events, and its `POLICY`."""
