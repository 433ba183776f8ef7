"""Faults in what a user gave us. The command line prints them without a traceback."""


class UserError(Exception):
    """A file, folder or option that cannot be used; the message says which and why."""
