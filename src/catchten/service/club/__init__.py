"""The club's use cases. They need other people, so the static site has none of them."""
