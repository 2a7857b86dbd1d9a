"""`parlour play`: any game in a terminal, drawn only from descriptions, views and prompts."""
