"""Playing with people you know: a table's record, slow tables, and telling a player."""
