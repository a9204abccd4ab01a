"""A package, so that its tests share one browser and one server, and no other test has them."""
