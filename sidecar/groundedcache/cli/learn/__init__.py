"""`groundedcache learn` works out a template from a few real requests.

What every request shares is the app's own text, and what recurs inside the largest part that varies is a chunk's
frame. That gives a few guesses. Each is tried with the splitter itself, so what is printed is what `serve` will do.
"""
