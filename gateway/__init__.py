"""Sockets, tokens and read-only HTTP. Keeps nothing that a reconnect cannot rebuild."""
