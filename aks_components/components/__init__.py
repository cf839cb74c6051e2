"""Creates the resources."""
