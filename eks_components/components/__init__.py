"""What creates resources."""
