"""The path: seven chapters, each with a lesson, practice and a duel, and a player's next step."""
