"""What an operator does to a site: check it, look at it, change it, back it up and restore it."""
