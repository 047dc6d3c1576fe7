"""Getting better: hints, reviews, the analysis board, puzzles and a player's level."""
