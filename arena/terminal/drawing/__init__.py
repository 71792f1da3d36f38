"""Paint styled text on a sheet of characters, with no terminal in sight."""
