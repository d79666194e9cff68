{{- $monitoring := .Values.monitoring }}
{{- if $monitoring.podMonitor.enabled }}
apiVersion: monitoring.coreos.com/v1
kind: PodMonitor
metadata:
  {{- include "groundedcache.metadata" (list . "operator") | nindent 2 }}
    {{- with $monitoring.labels }}{{ toYaml . | nindent 4 }}{{ end }}
spec:
  selector:
    matchLabels:
      {{- include "groundedcache.selector" (list . "operator") | nindent 6 }}
  podMetricsEndpoints:
    - port: metrics
---
apiVersion: monitoring.coreos.com/v1
kind: PodMonitor
metadata:
  {{- include "groundedcache.metadata" (list . "sidecar") | nindent 2 }}
    {{- with $monitoring.labels }}{{ toYaml . | nindent 4 }}{{ end }}
spec:
  {{- if not .Values.namespaced }}
  namespaceSelector: {any: true}
  {{- end }}
  selector:
    {{- include "groundedcache.sidecars" . | nindent 4 }}
  podMetricsEndpoints:
    - port: gc-admin
      relabelings:
        - {action: replace, sourceLabels: [__meta_kubernetes_pod_label_groundedcache_io_policy], targetLabel: policy}
{{- end }}
{{- if $monitoring.alerts.enabled }}
---
apiVersion: monitoring.coreos.com/v1
kind: PrometheusRule
metadata:
  {{- include "groundedcache.metadata" (list . "alerts") | nindent 2 }}
    {{- with $monitoring.labels }}{{ toYaml . | nindent 4 }}{{ end }}
spec:
  {{- .Files.Get "files/alerts.yaml" | nindent 2 }}
{{- end }}
{{- if $monitoring.dashboard.enabled }}
---
apiVersion: v1
kind: ConfigMap
metadata:
  {{- include "groundedcache.metadata" (list . "dashboard") | nindent 2 }}
    grafana_dashboard: "1"
data:
  groundedcache.json: {{ .Files.Get "files/dashboard.json" | quote }}
{{- end }}
