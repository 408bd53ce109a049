"""The ways to train. Any recipe trains any model."""

from theano_cwrnn.recipes.table import RECIPES, Recipe

__all__ = ["RECIPES", "Recipe"]
