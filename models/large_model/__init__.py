"""The large, downloaded language model. Its libraries are imported only when it is used."""

import os

# ONNX Runtime reads this as it is imported, and would otherwise report to Microsoft.
os.environ["ORT_DISABLE_TELEMETRY"] = "1"
