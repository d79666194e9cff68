"""The store keeps answers, prefix pins and chunk embeddings in Qdrant, embedded in the pod or shared by replicas.

`Store` says once what is stored and how it is found, and `records` turns each value into a point with a checksum. Under
it, a back end only moves points: `edge` to an engine on the pod's volume, `shared` to a Qdrant server. The boundary
between them, `backend`, is narrow so that one suite of tests holds both to the same behaviour. Nothing that a back end
returns is believed until it has been checked, and every failure is a StoreError, which a request takes for a miss.
"""
