"""The options of training, which every model has. Their own defaults are the thesis's."""

from theano_cwrnn.options import POSITIVE, SHARE, UP_TO_ONE, Option, one_of, whole
from theano_cwrnn.recipes.optimisers import OPTIMISERS
from theano_cwrnn.recipes.schedules import HALVINGS

TRAINING = (
    Option("optimiser", "sgd", "The update rule.", one_of(*OPTIMISERS)),
    Option("lr", 0.4, "The learning rate.", POSITIVE, lambda rng: round(rng.uniform(0.1, 1), 4)),
    Option("halving", "never", "When the learning rate is halved.", one_of(*HALVINGS)),
    Option("l2", 0.0, "How much the weights' squares count in the loss.", SHARE),
    Option(
        "first_range", 0.0, "Weights start within ± this; with 0, as the recipe has it.", UP_TO_ONE
    ),
    Option("epochs", 100, "The most passes over the training sentences.", whole(1, 100_000)),
    Option("patience", 20, "Epochs to wait for one worth keeping.", whole(1, 100_000)),
    Option(
        "seed",
        1,
        "The same seed gives the same weights.",
        whole(0, 2**32 - 1),
        lambda rng: int(rng.integers(1, 1001)),
    ),
    Option("batch", 1, "Sentences in a step, all of one length.", whole(1, 4096)),
    Option("ensemble", 1, "Train this many networks, and combine their scores.", whole(1, 100)),
    Option("refit", False, "Train on the validation sentences too, and keep the last epoch."),
    Option("word_dropout", 0.0, "How often a word that was seen once is hidden.", SHARE),
    Option("spelling_dropout", 0.0, "How often an affix or a shape is hidden.", SHARE),
    Option("swap_rate", 0.0, "The share of slot values swapped for others of the slot.", SHARE),
    Option("noise_rate", 0.0, "The mean share of sentences that get slips or fillers.", SHARE),
    Option("spoken", False, "Train for a speech recogniser's output, with errors like its own."),
    Option("averaging", 0.0, "Keep a mean of the epochs' weights, with this decay.", SHARE),
)
