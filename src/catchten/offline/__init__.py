"""The static site: the service in a browser's service worker, and the builder of the site."""

__all__: list[str] = []
