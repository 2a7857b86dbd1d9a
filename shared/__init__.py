"""What the gateway and the worker have in common. Imports neither."""
