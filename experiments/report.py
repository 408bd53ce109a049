"""The report, from the committed results."""

from theano_cwrnn.cli.report import report
from theano_cwrnn.cli.script import launch

if __name__ == "__main__":
    launch(report)
