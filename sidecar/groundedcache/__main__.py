"""`python -m groundedcache`."""

from groundedcache.cli import main

main(prog_name="groundedcache")
