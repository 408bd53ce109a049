"""Table 5.9 of the thesis."""

from theano_cwrnn.cli.script import experiment_command, launch

if __name__ == "__main__":
    launch(experiment_command("table-5.9"))
