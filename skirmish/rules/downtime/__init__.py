"""Between adventures."""
