"""The check that no model's defaults are a trap."""

from theano_cwrnn.cli.script import experiment_command, launch

if __name__ == "__main__":
    launch(experiment_command("defaults"))
