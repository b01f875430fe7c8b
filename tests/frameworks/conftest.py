"""No framework may report to its maker."""

import os

os.environ |= {"LANGSMITH_TRACING": "false", "LANGCHAIN_TRACING_V2": "false"}
os.environ |= {"OTEL_SDK_DISABLED": "true"}
