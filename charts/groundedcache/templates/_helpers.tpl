{{- define "groundedcache.name" -}}
{{- $name := ternary .Release.Name (printf "%s-groundedcache" .Release.Name) (contains "groundedcache" .Release.Name) -}}
{{- $name | trunc 44 | trimSuffix "-" -}}
{{- end -}}

{{/* Takes the root and a component. */}}
{{- define "groundedcache.selector" -}}
app.kubernetes.io/name: groundedcache
app.kubernetes.io/instance: {{ (first .).Release.Name | quote }}
app.kubernetes.io/component: {{ last . }}
{{- end -}}

{{- define "groundedcache.labels" -}}
{{ include "groundedcache.selector" . }}
app.kubernetes.io/version: {{ (first .).Chart.AppVersion | quote }}
app.kubernetes.io/managed-by: {{ (first .).Release.Service }}
{{- end -}}

{{/* Takes the root and a component, and names the object after both. */}}
{{- define "groundedcache.metadata" -}}
name: {{ include "groundedcache.name" (first .) }}-{{ last . }}
namespace: {{ (first .).Release.Namespace | quote }}
labels:
  {{- include "groundedcache.labels" . | nindent 2 }}
{{- end -}}

{{- define "groundedcache.image" -}}
{{- $image := .Values.image -}}
{{- if $image.digest -}}
{{ $image.repository }}@{{ $image.digest }}
{{- else -}}
{{ $image.repository }}:{{ $image.tag | default .Chart.AppVersion | toString }}
{{- end -}}
{{- end -}}

{{- define "groundedcache.restricted" -}}
allowPrivilegeEscalation: false
capabilities: {drop: [ALL]}
readOnlyRootFilesystem: true
runAsNonRoot: true
seccompProfile: {type: RuntimeDefault}
{{- end -}}

{{/* Selects the pods that have a sidecar. */}}
{{- define "groundedcache.sidecars" -}}
matchExpressions: [{key: groundedcache.io/policy, operator: Exists}]
{{- end -}}

{{/* The operator's --settings. */}}
{{- define "groundedcache.settings" -}}
{{- $name := include "groundedcache.name" . -}}
image: {{ include "groundedcache.image" . | quote }}
imagePullPolicy: {{ .Values.image.pullPolicy }}
imagePullSecrets: {{ toJson .Values.sidecar.imagePullSecrets }}
resources: {{ toJson .Values.sidecar.resources }}
runAsUser: {{ toJson .Values.runAsUser }}
{{- if not (dig "dryRunPods" true .Values.operator) }}
dryRunPods: false
{{- end }}
logLevel: {{ .Values.operator.logLevel }}
{{- if .Values.namespaced }}
namespace: {{ .Release.Namespace | quote }}
{{- end }}
{{- if gt (int .Values.operator.replicas) 1 }}
lease: {namespace: {{ .Release.Namespace | quote }}, name: {{ $name }}-operator}
{{- end }}
{{- if .Values.qdrant.enabled }}
qdrant: {url: "http://{{ $name }}-qdrant.{{ .Release.Namespace }}.svc:6333"}
qdrantSize: {{ toJson .Values.qdrant.storage.size }}
{{- end }}
managedQdrant: {{ pick .Values.qdrant "image" "host" "resources" "nodeSelector" "tolerations" | toJson }}
{{- end -}}
