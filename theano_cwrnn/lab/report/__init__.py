"""One HTML page of verdicts, tables and figures, from the chapters that it is given."""

import os

from theano_cwrnn.paths import library_folder

# Matplotlib writes a list of fonts when it is first imported.
os.environ.setdefault("MPLCONFIGDIR", str(library_folder("matplotlib")))
