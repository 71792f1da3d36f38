"""The wire's message types and their msgpack form. `protocol.md` is the specification."""

PROTOCOL = 1
