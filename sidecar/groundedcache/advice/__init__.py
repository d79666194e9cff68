"""What `groundedcache plan` and `groundedcache probe` work out, ask and print. Serving uses none of it."""
