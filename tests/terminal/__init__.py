"""The terminal client, in a pseudo-terminal and without one."""
