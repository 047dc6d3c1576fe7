"""A player's data as a whole: exporting, importing and erasing it."""
