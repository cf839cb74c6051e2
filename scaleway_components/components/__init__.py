"""The components, which create resources and do nothing else.

Annotations here are not evaluated, so that the SDK loads each of its modules only for a program that uses it.
"""
