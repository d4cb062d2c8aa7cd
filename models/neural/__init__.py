"""The optional neural language model. Only this package needs the `neural` extra."""

import os

# ONNX Runtime reads this as it is imported, and would otherwise report to Microsoft.
os.environ["ORT_DISABLE_TELEMETRY"] = "1"
