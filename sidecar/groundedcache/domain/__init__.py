"""The values that every layer shares. No I/O and no third-party imports."""
