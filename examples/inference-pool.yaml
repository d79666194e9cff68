# Sends an InferencePool's traffic through the sidecars of vllm-gpu.yaml. It needs the Gateway API's inference extension,
# and your endpoint picker's Service under endpointPickerRef. Apply it only once the policy is Ready.
# To go back, set the number to 8000 again. Do that before you delete the policy.
apiVersion: inference.networking.k8s.io/v1
kind: InferencePool
metadata:
  name: vllm
spec:
  selector:
    matchLabels: {app: vllm}
  targetPorts:
    - number: 28470
  endpointPickerRef:
    name: vllm-epp
    port: {number: 9002}
