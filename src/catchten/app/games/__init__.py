"""Opening, finding and leaving tables, and a player's list of games."""
