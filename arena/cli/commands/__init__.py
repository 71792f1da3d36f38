"""A module for each command: its flags, its help, and a call to what does the work."""
