"""`catchten site`. None of this goes to the browser."""
