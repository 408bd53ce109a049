"""The check that every change of a default must pass."""

from theano_cwrnn.cli.script import experiment_command, launch

if __name__ == "__main__":
    launch(experiment_command("corpora"))
