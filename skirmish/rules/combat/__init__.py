"""A fight, from the Test of Wills to its end."""
