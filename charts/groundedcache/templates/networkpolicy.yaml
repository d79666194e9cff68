{{- if .Values.networkPolicy.enabled }}
{{- $policy := .Values.networkPolicy }}
{{- $namespaces := $policy.namespaces | default (list .Release.Namespace) }}
apiVersion: networking.k8s.io/v1
kind: NetworkPolicy
metadata:
  {{- include "groundedcache.metadata" (list . "operator") | nindent 2 }}
spec:
  podSelector:
    matchLabels:
      {{- include "groundedcache.selector" (list . "operator") | nindent 6 }}
  policyTypes: [Ingress]
  ingress:
    - {from: {{ toJson $policy.scrapers }}, ports: [{port: 8080}]}
{{- if .Values.qdrant.enabled }}
---
apiVersion: networking.k8s.io/v1
kind: NetworkPolicy
metadata:
  {{- include "groundedcache.metadata" (list . "qdrant") | nindent 2 }}
spec:
  podSelector:
    matchLabels:
      {{- include "groundedcache.selector" (list . "qdrant") | nindent 6 }}
  policyTypes: [Ingress]
  ingress:
    - from:
        - namespaceSelector:
            matchExpressions: [{key: kubernetes.io/metadata.name, operator: In, values: {{ toJson $namespaces }}}]
          podSelector:
            {{- include "groundedcache.sidecars" . | nindent 12 }}
      ports: [{port: 6333}]
{{- end }}
{{- range $namespaces }}
---
# A NetworkPolicy covers whole pods, so vLLM's own port closes too, unless another one opens it.
apiVersion: networking.k8s.io/v1
kind: NetworkPolicy
metadata:
  name: {{ include "groundedcache.name" $ }}-sidecar
  namespace: {{ quote . }}
  labels:
    {{- include "groundedcache.labels" (list $ "sidecar") | nindent 4 }}
spec:
  podSelector:
    {{- include "groundedcache.sidecars" $ | nindent 4 }}
  policyTypes: [Ingress]
  ingress:
    - {from: {{ toJson $policy.clients }}, ports: [{port: 28470}, {port: 28471}]}
    - {from: {{ toJson $policy.scrapers }}, ports: [{port: 28472}]}
    - from:
        - namespaceSelector:
            matchLabels: {kubernetes.io/metadata.name: {{ $.Release.Namespace | quote }}}
          podSelector:
            matchLabels:
              {{- include "groundedcache.selector" (list $ "operator") | nindent 14 }}
      ports: [{port: 28473}]
---
# This covers the Qdrants that the operator runs.
apiVersion: networking.k8s.io/v1
kind: NetworkPolicy
metadata:
  name: {{ include "groundedcache.name" $ }}-store
  namespace: {{ quote . }}
  labels:
    {{- include "groundedcache.labels" (list $ "store") | nindent 4 }}
spec:
  podSelector:
    matchExpressions: [{key: groundedcache.io/store, operator: Exists}]
  policyTypes: [Ingress]
  ingress:
    - from:
        - podSelector:
            {{- include "groundedcache.sidecars" $ | nindent 12 }}
      ports: [{port: 6333}]
{{- end }}
{{- end }}
