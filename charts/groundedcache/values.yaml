# One image serves the operator and the sidecars. None is published: build the Dockerfile and name your copy here.
image:
  repository: groundedcache
  # The default is the chart's appVersion.
  tag: ""
  # sha256:... Takes the place of the tag.
  digest: ""
  pullPolicy: IfNotPresent
# For the operator and Qdrant, as {name: ...}.
imagePullSecrets: []

crds:
  # Install and upgrade the CRDs. `helm uninstall` keeps them, and so keeps your policies.
  install: true

# Watch only the release's namespace, with a Role in place of a ClusterRole.
namespaced: false

operator:
  # With more than one, they elect a leader.
  replicas: 1
  logLevel: INFO
  # Before adding a sidecar, check with a dry run that the pod would be admitted. That takes the right to create pods.
  dryRunPods: true
  resources:
    requests: {cpu: 50m, memory: 192Mi}
    # The room above the request is for compiling large prefixes.
    limits: {memory: 2Gi}
  nodeSelector: {}
  tolerations: []
  affinity: {}
  priorityClassName: ""
  podAnnotations: {}

# The user of the operator and the sidecars. Set it to null where the cluster assigns users, as OpenShift does.
runAsUser: 65532

# Defaults for sidecars. A running sidecar takes a change when its policy's sidecar.revision is raised.
sidecar:
  resources:
    requests: {cpu: 100m, memory: 768Mi}
    limits: {memory: 2Gi}
  # Secrets of these names must exist in each policy's namespace.
  imagePullSecrets: []

otel:
  # Where the operator and every sidecar send traces, such as http://collector.monitoring:4318.
  endpoint: ""
  # http/protobuf or grpc.
  protocol: http/protobuf
  # More OTEL_* variables for all of them. They reach sidecars in a ConfigMap, so put no secret here.
  env: {}

# The operator runs a Qdrant for each policy that has several replicas and names no store. `image`, `host`,
# `resources`, `nodeSelector` and `tolerations` apply to those too.
qdrant:
  # Run one Qdrant for all such policies instead, and for those with one replica. It needs `apiKeySecret`.
  enabled: false
  image: qdrant/qdrant:v1.20.0-unprivileged
  # The address to listen on. "::" is IPv6 and IPv4. Set 0.0.0.0 where the nodes' kernel has IPv6 turned off.
  host: "::"
  # A Secret in the release's namespace whose `qdrant-api-key` the server demands. Each policy needs the same key.
  apiKeySecret: ""
  storage:
    # The sidecars evict their oldest entries long before it is full. docs/store.md has the rule.
    size: 20Gi
    # Qdrant takes no new entries once the whole filesystem is this full, so leave it 0, which is off, if the volume
    # is a folder of a node's disk. It needs Qdrant 1.19 or later.
    maxUsedPercent: 0
    className: ""
  resources:
    requests: {cpu: 100m, memory: 512Mi}
    limits: {memory: 4Gi}
  nodeSelector: {}
  tolerations: []

monitoring:
  # These two need the Prometheus operator's CRDs.
  podMonitor:
    enabled: false
  alerts:
    enabled: false
  # A ConfigMap for Grafana's dashboard sidecar.
  dashboard:
    enabled: false
  # Put on the PodMonitor and the PrometheusRule, for your Prometheus to select them.
  labels: {}

networkPolicy:
  enabled: false
  # The namespaces that have policies. The default is the release's.
  namespaces: []
  # Who may call the sidecars' HTTP and gRPC ports, as NetworkPolicy peers. The default is the sidecar's namespace.
  clients:
    - podSelector: {}
  # Who may read metrics. The default is any pod in the cluster.
  scrapers:
    - namespaceSelector: {}
