# Two standalone sidecars in front of Anthropic. Apps set ANTHROPIC_BASE_URL to http://claude-cache:8000 and keep
# sending their own API keys. The two share their entries, in a Qdrant that the operator runs.
apiVersion: groundedcache.io/v1alpha1
kind: GroundedCachePolicy
metadata:
  name: claude
spec:
  upstream: {provider: Anthropic, url: "https://api.anthropic.com"}
