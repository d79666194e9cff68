{{- $name := printf "%s-operator" (include "groundedcache.name" .) }}
{{- $role := ternary "Role" "ClusterRole" .Values.namespaced }}
{{- $roleName := ternary $name (printf "%s-%s" $name .Release.Namespace) .Values.namespaced }}
apiVersion: v1
kind: ServiceAccount
metadata:
  {{- include "groundedcache.metadata" (list . "operator") | nindent 2 }}
---
apiVersion: rbac.authorization.k8s.io/v1
kind: {{ $role }}
metadata:
  name: {{ $roleName }}
  {{- if .Values.namespaced }}
  namespace: {{ .Release.Namespace | quote }}
  {{- end }}
  labels:
    {{- include "groundedcache.labels" (list . "operator") | nindent 4 }}
rules:
  - apiGroups: [groundedcache.io]
    resources: [groundedcachepolicies, capcprefixes]
    verbs: [get, list, watch]
  - apiGroups: [groundedcache.io]
    resources: [groundedcachepolicies/status, capcprefixes/status]
    verbs: [update]
  # Corpora are read. Bundles are written.
  - apiGroups: [""]
    resources: [configmaps]
    verbs: [get, list, watch, create, update, delete]
  # An annotation makes kubelet refresh a pod's bundle.
  - apiGroups: [""]
    resources: [pods]
    verbs: [list, watch, patch]
  {{- if dig "dryRunPods" true .Values.operator }}
  # Pods are only ever created as a dry run, for which Kubernetes has no narrower right.
  - apiGroups: [""]
    resources: [pods]
    verbs: [create]
  - apiGroups: [""]
    resources: [resourcequotas]
    verbs: [list]
  {{- end }}
  - apiGroups: [""]
    resources: [services]
    verbs: [get, list, watch, create, patch, delete]
  # The key of a policy's Qdrant is made once. No Secret is ever read.
  - apiGroups: [""]
    resources: [secrets]
    verbs: [create]
  - apiGroups: [""]
    resources: [events]
    verbs: [create]
  # Only standalone sidecars and a policy's Qdrant are created and deleted.
  - apiGroups: [apps]
    resources: [deployments]
    verbs: [get, list, watch, create, patch, delete]
  - apiGroups: [apps]
    resources: [statefulsets]
    verbs: [list, watch, patch]
  - apiGroups: [policy]
    resources: [poddisruptionbudgets]
    verbs: [get, list, watch, create, patch, delete]
---
apiVersion: rbac.authorization.k8s.io/v1
kind: {{ $role }}Binding
metadata:
  name: {{ $roleName }}
  {{- if .Values.namespaced }}
  namespace: {{ .Release.Namespace | quote }}
  {{- end }}
  labels:
    {{- include "groundedcache.labels" (list . "operator") | nindent 4 }}
roleRef: {apiGroup: rbac.authorization.k8s.io, kind: {{ $role }}, name: {{ $roleName }}}
subjects:
  - {kind: ServiceAccount, name: {{ $name }}, namespace: {{ .Release.Namespace | quote }}}
{{- if gt (int .Values.operator.replicas) 1 }}
---
apiVersion: rbac.authorization.k8s.io/v1
kind: Role
metadata:
  {{- include "groundedcache.metadata" (list . "election") | nindent 2 }}
rules:
  - apiGroups: [coordination.k8s.io]
    resources: [leases]
    verbs: [create]
  - apiGroups: [coordination.k8s.io]
    resources: [leases]
    resourceNames: [{{ $name }}]
    verbs: [get, update]
---
apiVersion: rbac.authorization.k8s.io/v1
kind: RoleBinding
metadata:
  {{- include "groundedcache.metadata" (list . "election") | nindent 2 }}
roleRef: {apiGroup: rbac.authorization.k8s.io, kind: Role, name: {{ include "groundedcache.name" . }}-election}
subjects:
  - {kind: ServiceAccount, name: {{ $name }}, namespace: {{ .Release.Namespace | quote }}}
{{- end }}
{{- if not .Values.namespaced }}
{{- /* Whoever may edit a namespace's workloads may give them a policy. */}}
{{- range $user, $verbs := dict "view" "get, list, watch" "edit" "create, update, patch, delete, deletecollection" }}
---
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRole
metadata:
  name: {{ include "groundedcache.name" $ }}-{{ $user }}-{{ $.Release.Namespace }}
  labels:
    {{- include "groundedcache.labels" (list $ "operator") | nindent 4 }}
    rbac.authorization.k8s.io/aggregate-to-{{ $user }}: "true"
rules:
  - apiGroups: [groundedcache.io]
    resources: [groundedcachepolicies, capcprefixes]
    verbs: [{{ $verbs }}]
{{- end }}
{{- end }}
