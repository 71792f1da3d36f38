"""The words that everyone shares: cell, level, rules, view, record."""
