"""What `parlour rules` and `parlour verify` do. docs/authoring.md is the author's manual."""
