"""The single procedures that `odds` and `roll` take."""
