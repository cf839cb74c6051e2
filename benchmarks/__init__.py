"""`make bench`: what the components cost, against hand-written programs that declare the same resources."""
