"""Runs rules, derives views and replays logs. No I/O and no clock."""
