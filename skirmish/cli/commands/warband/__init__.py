"""`skirmish warband`: keeping a band from one adventure to the next."""
