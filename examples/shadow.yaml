# Try the cache at no risk: the model answers every request, and `kubectl get groundedcachepolicy` shows what the hit
# rate and USR would have been. It stands in front of vLLM's Service, so no GPU pod restarts.
apiVersion: groundedcache.io/v1alpha1
kind: GroundedCachePolicy
metadata:
  name: trial
spec:
  upstream: {url: "http://vllm:8000"}
  mode: Shadow
