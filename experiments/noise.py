"""How taggers stand hesitations, slips and recognition errors."""

from theano_cwrnn.cli.script import experiment_command, launch

if __name__ == "__main__":
    launch(experiment_command("noise"))
