"""What an operator does to a store: look at it, back it up and restore it."""
