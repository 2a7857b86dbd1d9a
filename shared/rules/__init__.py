"""The vocabulary that games are written in."""
