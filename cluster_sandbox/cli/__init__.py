"""The CLI front: the real Pulumi CLI, with simulated provider plugins."""
