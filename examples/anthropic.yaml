# Two standalone sidecars in front of Anthropic, sharing a Qdrant server. Apps set ANTHROPIC_BASE_URL to
# http://claude-cache:8000 and keep sending their own API keys.
apiVersion: groundedcache.io/v1alpha1
kind: GroundedCachePolicy
metadata:
  name: claude
spec:
  upstream: {provider: Anthropic, url: "https://api.anthropic.com"}
  sidecar: {replicas: 2}
  # Leave this out if the chart was installed with qdrant.enabled=true.
  store:
    qdrant: {url: "http://qdrant:6333"}
