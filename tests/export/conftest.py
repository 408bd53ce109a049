import os

import pytest

os.environ["ORT_DISABLE_TELEMETRY"] = "1"  # before anything imports ONNX Runtime


@pytest.fixture(autouse=True, scope="session")
def needs_the_extra():
    pytest.importorskip("onnx")
    pytest.importorskip("onnxruntime")
