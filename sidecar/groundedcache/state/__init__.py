"""The state is the policy in force on this replica. It follows manifest files or the operator's bundle.

A request holds one `Active` from start to end. An edit makes a new one and keeps the parts that it does not touch, so
settings change with no restart, and never in the middle of a request.
"""
