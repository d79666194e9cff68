{{- $operator := .Values.operator }}
apiVersion: apps/v1
kind: Deployment
metadata:
  {{- include "groundedcache.metadata" (list . "operator") | nindent 2 }}
spec:
  replicas: {{ $operator.replicas }}
  # A single replica holds no lease, so the old one is told to stop before the new one starts.
  strategy: {type: RollingUpdate, rollingUpdate: {maxSurge: 0, maxUnavailable: 1}}
  selector:
    matchLabels:
      {{- include "groundedcache.selector" (list . "operator") | nindent 6 }}
  template:
    metadata:
      labels:
        {{- include "groundedcache.labels" (list . "operator") | nindent 8 }}
      {{- with $operator.podAnnotations }}
      annotations: {{ toJson . }}
      {{- end }}
    spec:
      serviceAccountName: {{ include "groundedcache.name" . }}-operator
      enableServiceLinks: false
      {{- range $key := list "nodeSelector" "tolerations" "affinity" "priorityClassName" }}
      {{- with get $operator $key }}
      {{ $key }}: {{ toJson . }}
      {{- end }}
      {{- end }}
      {{- with .Values.imagePullSecrets }}
      imagePullSecrets: {{ toJson . }}
      {{- end }}
      topologySpreadConstraints:
        - maxSkew: 1
          topologyKey: kubernetes.io/hostname
          whenUnsatisfiable: ScheduleAnyway
          labelSelector:
            matchLabels:
              {{- include "groundedcache.selector" (list . "operator") | nindent 14 }}
      containers:
        - name: operator
          image: {{ include "groundedcache.image" . | quote }}
          imagePullPolicy: {{ .Values.image.pullPolicy }}
          command: [groundedcache-operator]
          args: [--settings, {{ include "groundedcache.settings" . | fromYaml | toJson | quote }}]
          {{- $env := deepCopy .Values.otel.env }}
          {{- with .Values.otel.endpoint }}
          {{- $env = merge $env (dict "OTEL_EXPORTER_OTLP_ENDPOINT" . "OTEL_EXPORTER_OTLP_PROTOCOL" $.Values.otel.protocol) }}
          {{- end }}
          {{- if $env }}
          env:
            {{- range $name, $value := $env }}
            - {name: {{ $name }}, value: {{ toString $value | quote }}}
            {{- end }}
          {{- end }}
          ports:
            - {name: metrics, containerPort: 8080}
          readinessProbe:
            httpGet: {path: /healthz, port: metrics}
            periodSeconds: 2
            timeoutSeconds: 5
          livenessProbe:
            httpGet: {path: /healthz, port: metrics}
            timeoutSeconds: 5
            failureThreshold: 9
          resources: {{ toJson $operator.resources }}
          securityContext:
            {{- include "groundedcache.restricted" . | nindent 12 }}
            {{- with .Values.runAsUser }}
            runAsUser: {{ int . }}
            {{- end }}
          volumeMounts:
            - {name: tmp, mountPath: /tmp}
      volumes:
        - {name: tmp, emptyDir: {}}
