"""The operator's own reasons for conditions and Events. docs/troubleshooting.md explains each."""

from enum import StrEnum


class Reason(StrEnum):
    SERVING = "Serving"
    SCALED_TO_ZERO = "ScaledToZero"
    WAITING_FOR_PODS = "WaitingForPods"
    DELIVERING = "Delivering"
    TARGET_NOT_FOUND = "TargetNotFound"
    TARGET_CONFLICT = "TargetConflict"
    PORT_CLASH = "PortClash"
    NAME_TAKEN = "NameTaken"
    WRITE_REFUSED = "WriteRefused"
    INVALID_SPEC = "InvalidSpec"

    POLICY_NOT_FOUND = "PolicyNotFound"
    POLICY_NOT_READY = "PolicyNotReady"
    COMPILING = "Compiling"
    COMPILATION_FAILED = "CompilationFailed"

    AS_EXPECTED = "AsExpected"
    NEWER_SIDECAR_AVAILABLE = "NewerSidecarAvailable"
    SIDECAR_SETTINGS_CHANGED = "SidecarSettingsChanged"
    EMBEDDED_STORE_ON_REPLICAS = "EmbeddedStoreOnReplicas"
    FALSE_HIT_RATE_EXCEEDED = "FalseHitRateExceeded"

    SIDECAR_INJECTED = "SidecarInjected"
    RECOMPRESSED = "Recompressed"
