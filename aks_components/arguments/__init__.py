"""What each component takes."""
