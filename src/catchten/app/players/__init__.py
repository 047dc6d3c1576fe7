"""Who a player is on each of their devices, and their settings."""
