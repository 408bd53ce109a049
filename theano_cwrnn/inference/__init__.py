"""From text to spans through a runtime, and the model file. Nothing here knows a compiler."""
