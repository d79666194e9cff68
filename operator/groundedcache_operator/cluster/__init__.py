"""This package talks to the API server. It has the calls, the watches, their informer cache and leader election.

kopf runs the watches: it lists, resumes, retries and logs in again. Each file says why the rest is not kopf's.
"""
