# vLLM on one GPU (24 GB or more), with a cache beside it. Apps use http://chat-cache:8000/v1 or chat-cache:50051.
# `kubectl apply -l app=vllm` makes vLLM and its Service alone, for shadow.yaml.
apiVersion: apps/v1
kind: Deployment
metadata:
  name: vllm
  labels: {app: vllm}
spec:
  replicas: 1
  # A rolling update needs a spare GPU. With one, remove this line, and restarts lose no request.
  strategy: {type: Recreate}
  selector:
    matchLabels: {app: vllm}
  template:
    metadata:
      labels: {app: vllm}
    spec:
      # Service links would set VLLM_PORT to a URI, which vLLM refuses.
      enableServiceLinks: false
      # This covers the preStop sleep and --shutdown-timeout. An idle pod stops long before.
      terminationGracePeriodSeconds: 600
      tolerations:
        - {key: nvidia.com/gpu, operator: Exists, effect: NoSchedule}
      containers:
        - name: vllm
          image: vllm/vllm-openai:v0.32.0
          command: [vllm, serve, Qwen/Qwen2.5-7B-Instruct]
          # On an IPv6 cluster, add "--host=::".
          args:
            - --port=8000
            - --max-model-len=16384
            - --enable-prompt-tokens-details
            # Running replies get this many seconds to end. By default vLLM aborts them when it is stopped.
            - --shutdown-timeout=570
            # Without these two, vLLM refuses a request that offers tools. The parser depends on the model.
            - --enable-auto-tool-choice
            - --tool-call-parser=hermes
          ports:
            - {name: http, containerPort: 8000}
          resources:
            requests: {cpu: "4", memory: 24Gi}
            limits: {nvidia.com/gpu: 1}
          startupProbe:
            httpGet: {path: /health, port: http}
            failureThreshold: 120
          readinessProbe:
            httpGet: {path: /health, port: http}
          lifecycle:
            # Time for callers to move to another pod.
            preStop:
              exec: {command: [sleep, "15"]}
          volumeMounts:
            - {name: shm, mountPath: /dev/shm}
            - {name: weights, mountPath: /root/.cache/huggingface}
      volumes:
        - {name: shm, emptyDir: {medium: Memory, sizeLimit: 2Gi}}
        - {name: weights, emptyDir: {}}
---
apiVersion: v1
kind: Service
metadata:
  name: vllm
  labels: {app: vllm}
spec:
  selector: {app: vllm}
  ports:
    - {name: http, port: 8000}
---
apiVersion: groundedcache.io/v1alpha1
kind: GroundedCachePolicy
metadata:
  name: chat
spec:
  targetRef: {kind: Deployment, name: vllm}
