"""The product, on no framework. It runs on a server and in a browser, and starts no thread."""
