"""The API, with a router for each part of the notebook."""
