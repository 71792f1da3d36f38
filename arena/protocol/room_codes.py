"""Room codes: short, easy to read aloud, and one in a billion."""

ALPHABET = "23456789ABCDEFGHJKLMNPQRSTUVWXYZ"  # No 0, O, 1 or I. Its 32 letters divide a byte.
CODE_LENGTH = 6


def make_code(entropy: bytes) -> str:
    return "".join(ALPHABET[byte % len(ALPHABET)] for byte in entropy)


def tidy_code(typed: str) -> str:
    return typed.strip().upper()


def is_code(text: str) -> bool:
    """Say whether `text` is written exactly as a server writes a code."""
    return len(text) == CODE_LENGTH and set(text) <= set(ALPHABET)
