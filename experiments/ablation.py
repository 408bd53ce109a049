"""What each part of the default recipe is worth."""

from theano_cwrnn.cli.script import experiment_command, launch

if __name__ == "__main__":
    launch(experiment_command("ablation"))
