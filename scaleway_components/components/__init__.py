"""The components, which create resources and do nothing else."""
