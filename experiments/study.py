"""The full study. It is the only script that writes records to ``results/``."""

from theano_cwrnn.cli.script import launch
from theano_cwrnn.cli.study import study

if __name__ == "__main__":
    launch(study)
