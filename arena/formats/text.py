"""Lines of text."""


def numbered_lines(text: str) -> list[tuple[int, str]]:
    """The lines that are not blank, each with its number from 1."""
    return [(number, line) for number, line in enumerate(text.split("\n"), 1) if line.strip()]
