"""The same deals for several people: challenges, and each day's deals."""
