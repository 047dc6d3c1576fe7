"""The self-taught policy: what it sees, the network that scores cards, and a search on top."""
