"""Holds partitions, and runs the tables and the lobby that live in them."""
