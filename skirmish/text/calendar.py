"""A warband's calendar in words."""

# The standard library's names follow the locale, and the rest of the story is in English.
MONTHS = (
    *("January", "February", "March", "April", "May", "June"),
    *("July", "August", "September", "October", "November", "December"),
)


def month_name(month: int, short: bool = False) -> str:
    year, index = divmod(month, 12)
    return f"{MONTHS[index][: 3 if short else None]} {year}"
