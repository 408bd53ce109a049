import pytest


@pytest.fixture(autouse=True, scope="session")
def needs_the_extra():
    pytest.importorskip("onnx")
    pytest.importorskip("onnxruntime")
