"""What a browser gets: templates, scripts and styles, and the Python that renders them."""
