"""The shared back end keeps points in a Qdrant server or cluster, over REST.

`remote` turns the back end's calls into requests to a `collection`. `compaction` extends it with what Qdrant does not
do by itself, which is to bound a collection's bytes and to erase what was deleted.
"""
