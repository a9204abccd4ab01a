"""Steps, paths, sight and routes."""
