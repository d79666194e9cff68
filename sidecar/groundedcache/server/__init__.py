"""The HTTP and gRPC faces of the router."""
