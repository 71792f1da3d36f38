"""The human client: it draws what the server says, and holds no rules."""
