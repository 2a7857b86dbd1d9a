"""Tools for the author of a game: `parlour rules`. docs/authoring.md is their manual."""
