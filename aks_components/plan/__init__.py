"""The values that will be sent, as pure functions of the arguments."""
