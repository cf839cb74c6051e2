"""What follows from the arguments: effective values, names and documents. Nothing here imports a provider."""
