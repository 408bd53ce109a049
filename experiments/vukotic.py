"""The slides of Vukotić, Raymond and Gravier (2016)."""

from theano_cwrnn.cli.script import experiment_command, launch

if __name__ == "__main__":
    launch(experiment_command("vukotic"))
