"""What runs inside an exported package. It may import only NumPy, ONNX Runtime and regex."""
