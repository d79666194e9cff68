# Sends the traffic of a Service that apps already use through the sidecar. It replaces the Service of
# vllm-gpu.yaml. Apply it only once the policy is Ready, because a pod without the sidecar has nothing on port 28470.
# Keep the port's name as your Service has it: Kubernetes refuses connections for a moment when that changes.
# To go back, set targetPort to 8000 again. Do that before you delete the policy.
apiVersion: v1
kind: Service
metadata:
  name: vllm
  labels: {app: vllm}
spec:
  selector: {app: vllm}
  ports:
    - {name: http, port: 8000, targetPort: 28470}
