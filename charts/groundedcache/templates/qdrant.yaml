{{- if .Values.qdrant.enabled }}
{{- $qdrant := .Values.qdrant }}
{{- if not $qdrant.apiKeySecret }}
{{- fail (printf "qdrant.enabled needs qdrant.apiKeySecret, because any pod could read every prompt in an open Qdrant. Make a key:\n\n  kubectl -n %s create secret generic qdrant-key --from-literal=qdrant-api-key=$(openssl rand -hex 32)\n\nPut the same key in each policy's Secret, NAME-cache, and set qdrant.apiKeySecret=qdrant-key. Or leave qdrant.enabled off: the operator then runs a Qdrant with a key of its own for each policy that has several replicas." .Release.Namespace) }}
{{- end }}
apiVersion: v1
kind: Service
metadata:
  {{- include "groundedcache.metadata" (list . "qdrant") | nindent 2 }}
spec:
  selector:
    {{- include "groundedcache.selector" (list . "qdrant") | nindent 4 }}
  ports:
    - {name: http, port: 6333}
---
apiVersion: apps/v1
kind: StatefulSet
metadata:
  {{- include "groundedcache.metadata" (list . "qdrant") | nindent 2 }}
spec:
  replicas: 1
  serviceName: {{ include "groundedcache.name" . }}-qdrant
  selector:
    matchLabels:
      {{- include "groundedcache.selector" (list . "qdrant") | nindent 6 }}
  template:
    metadata:
      labels:
        {{- include "groundedcache.selector" (list . "qdrant") | nindent 8 }}
    spec:
      automountServiceAccountToken: false
      enableServiceLinks: false
      {{- if .Values.runAsUser }}
      # The user of Qdrant's unprivileged image.
      securityContext: {runAsUser: 1000, runAsGroup: 1000, fsGroup: 1000, fsGroupChangePolicy: OnRootMismatch}
      {{- end }}
      {{- range $key := list "nodeSelector" "tolerations" }}
      {{- with get $qdrant $key }}
      {{ $key }}: {{ toJson . }}
      {{- end }}
      {{- end }}
      {{- with .Values.imagePullSecrets }}
      imagePullSecrets: {{ toJson . }}
      {{- end }}
      containers:
        - name: qdrant
          image: {{ $qdrant.image | quote }}
          # Qdrant compares its key exactly, and the sidecars drop the white space that a file leaves around it.
          command:
            - sh
            - -c
            - |
              read -r QDRANT__SERVICE__API_KEY <<END
              `printf %s "$QDRANT__SERVICE__API_KEY" | tr -d '\r\n'`
              END
              [ -n "$QDRANT__SERVICE__API_KEY" ] || { echo "qdrant-api-key is empty" >&2; exit 1; }
              exec ./entrypoint.sh
          env:
            - {name: QDRANT__SERVICE__HOST, value: {{ $qdrant.host | default "::" | quote }}}
            - {name: QDRANT__TELEMETRY_DISABLED, value: "true"}
            - {name: QDRANT__STORAGE__SNAPSHOTS_PATH, value: /tmp/snapshots}
            - {name: QDRANT_INIT_FILE_PATH, value: /tmp/.qdrant-initialized}
            {{- with $qdrant.storage.maxUsedPercent }}
            # Past its quota Qdrant still takes deletes, which on a full volume it does not.
            - {name: QDRANT__STORAGE__QUOTAS__ENABLED, value: "true"}
            - {name: QDRANT__STORAGE__QUOTAS__MAX_DISK_USAGE_PERCENT, value: {{ quote . }}}
            {{- end }}
            - name: QDRANT__SERVICE__API_KEY
              valueFrom: {secretKeyRef: {name: {{ quote $qdrant.apiKeySecret }}, key: qdrant-api-key}}
          ports:
            - {name: http, containerPort: 6333}
          readinessProbe:
            httpGet: {path: /readyz, port: http}
            periodSeconds: 5
            timeoutSeconds: 3
          resources: {{ toJson $qdrant.resources }}
          securityContext:
            {{- include "groundedcache.restricted" . | nindent 12 }}
          volumeMounts:
            - {name: storage, mountPath: /qdrant/storage}
            - {name: tmp, mountPath: /tmp}
      volumes:
        - {name: tmp, emptyDir: {}}
  volumeClaimTemplates:
    - apiVersion: v1
      kind: PersistentVolumeClaim
      metadata: {name: storage}
      spec:
        accessModes: [ReadWriteOnce]
        {{- with $qdrant.storage.className }}
        storageClassName: {{ quote . }}
        {{- end }}
        resources: {requests: {storage: {{ quote $qdrant.storage.size }}}}
{{- end }}
