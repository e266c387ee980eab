"""Build the web edition: a static folder that runs hmb inside a browser."""
