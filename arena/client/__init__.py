"""The async client, and putting a bot in a seat."""
