"""The procedures that can be weighed or rolled by name, and what each of them takes."""
