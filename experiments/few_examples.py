"""Learning curves on few sentences, calibration, and declining."""

from theano_cwrnn.cli.script import experiment_command, launch

if __name__ == "__main__":
    launch(experiment_command("few-examples"))
