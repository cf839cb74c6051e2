"""The values that are sent, as pure functions of the arguments."""
