# For `groundedcache serve -f examples/local.yaml`: a cache on this machine, in front of a vLLM on this machine.
apiVersion: groundedcache.io/v1alpha1
kind: GroundedCachePolicy
metadata:
  name: chat
spec:
  upstream:
    url: http://localhost:8000
