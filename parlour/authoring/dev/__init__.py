"""`parlour rules dev`: one table in the browser, with every seat and nothing hidden."""
