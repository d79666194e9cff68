"""This package chooses a conversation's version of a prefix, and puts it into the request's body.

What changes a body is a plain function. `workers` runs those off the event loop, since they can take seconds.
"""
