"""`groundedcache show` prints what a model is sent for a prefix, with no model server.

`obtaining` compiles the prefix or fetches the one in force, with the code that the operator and the sidecar run, so
what is shown is what is sent. `changes` compares two versions sentence by sentence.
"""
