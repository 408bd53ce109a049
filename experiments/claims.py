"""The thesis's claims about size, speed and memory."""

from theano_cwrnn.cli.script import experiment_command, launch

if __name__ == "__main__":
    launch(experiment_command("claims"))
