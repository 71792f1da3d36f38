"""What runs in a Python bot's own process.

That may be the bot's own interpreter, so this package needs only the standard library of Python
3.8, and imports its own modules by relative names.
"""
