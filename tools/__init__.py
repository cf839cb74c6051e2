"""Scripts for working on this project. They are not part of the distribution."""
