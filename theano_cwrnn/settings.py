"""Everything that decides a run, as one frozen and validated value."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from typing import Any

from theano_cwrnn.errors import UserError
from theano_cwrnn.models import MODELS, Composition, Model, model_named
from theano_cwrnn.models.readings import ThesisReading, answers
from theano_cwrnn.options import Option, one_of, refusal
from theano_cwrnn.recipes import RECIPES
from theano_cwrnn.recipes.optimisers import OPTIMISERS
from theano_cwrnn.recipes.options import TRAINING

RECIPE = Option("recipe", "tuned", "How to train.", one_of(*RECIPES))


@dataclass(frozen=True, init=False, repr=False, eq=False)
class Settings:
    """A model, a recipe and any of their options, each of which is then an attribute.

    An option that is left out, or is None, takes the model's default, or else the recipe's.

    >>> Settings("lstm", epochs=5).window
    7
    """

    given: Mapping[str, Any]

    def __init__(
        self,
        model: str | None = None,
        recipe: str | None = None,
        *,
        given: Mapping[str, Any] | None = None,
        **options: Any,
    ) -> None:
        """``given`` has earlier choices, of which those that the model lacks are passed over."""
        new = {"model": model, "recipe": recipe, **options}
        new = {name: value for name, value in new.items() if value is not None}
        vars(self)["given"] = chosen = {**(given or {}), **new}
        vars(self)["_values"] = values = _resolved(chosen)
        for name in (name for name in chosen if name not in values):
            _refuse_a_stranger(name, values["model"], new.get(name))
        if not isinstance(self.definition.compose(self), Composition):  # it may refuse the values
            raise UserError(
                f"The function of {self.model} must return labeller(...) or a Composition."
            )

    def __getattr__(self, name: str) -> Any:
        if name not in (values := vars(self).get("_values", {})):
            raise AttributeError(f"The model {values.get('model')} has no setting {name}.")
        return values[name]

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Settings) and self._values == other._values

    def __hash__(self) -> int:
        return hash(tuple(self._values.items()))

    def __repr__(self) -> str:
        return f"Settings({', '.join(f'{n}={v!r}' for n, v in self._values.items())})"

    def replace(self, **changes: Any) -> "Settings":
        """The settings that the same choices, with these changes, would have given."""
        return Settings(given=self.given, **changes)

    def has(self, option: str) -> bool:
        """Whether the model has this option."""
        return option in self._values

    @property
    def definition(self) -> Model:
        """The model's entry in the table of models."""
        return model_named(self.model)

    @property
    def composition(self) -> Composition:
        """The model's layers."""
        return self.definition.compose(self)

    @property
    def options(self) -> dict[str, Option]:
        """The model's and those of training."""
        return _options_of(self.definition)

    @property
    def read_as(self) -> ThesisReading:
        """What the recipe and the reading come to."""
        return replace(RECIPES[self.recipe].reading, **answers(self.reading))

    def identity(self) -> list[Any]:
        """What a result depends on. A new option, left at its own default, does not change it."""
        unusual = sorted(
            (name, self._values[name])
            for name, option in self.options.items()
            if self._values[name] != option.default
        )
        code = RECIPES[self.recipe].revision, self.definition.source_digest
        return [self.model, self.recipe, unusual, *code]

    def to_dict(self) -> dict[str, Any]:
        """Plain values, as JSON would give them back."""
        return {n: list(v) if type(v) is tuple else v for n, v in self._values.items()}

    @classmethod
    def from_dict(cls, values: Mapping[str, Any]) -> "Settings":
        """The inverse of `to_dict`. Every value counts as chosen, and so outlives `replace`.

        Older files also list the options of other models, and lack those that have come since.
        """
        return cls(given={"noise_rate": 0.0, **values})


def every_option() -> dict[str, Option]:
    """Those of all models. Of two with one name, the first stands for both."""
    options: dict[str, Option] = {}
    for definition in MODELS.values():
        options = options | _options_of(definition) | options
    return options


def models_with(option: str) -> str:
    """Their names, for a message."""
    return ", ".join(name for name, each in MODELS.items() if option in each.options)


def _options_of(definition: Model) -> dict[str, Option]:
    return {**definition.options, **{option.name: option for option in TRAINING}}


def _resolved(given: Mapping[str, Any]) -> dict[str, Any]:
    """The model, the recipe and each of their options."""
    recipe_name = RECIPE.checked(given.get("recipe", RECIPE.default))
    model = given.get("model", RECIPES[recipe_name].defaults["model"])
    definition = model_named(model := model.lower() if isinstance(model, str) else model)
    if "recipe" not in given:
        recipe_name = definition.recipe or recipe_name
    recipe = RECIPES[recipe_name]
    options, own = _options_of(definition), definition.defaults
    if unknown := (own.keys() - {"any", *RECIPES}) | (set[str]().union(*own.values()) - {*options}):
        raise UserError(
            f"The defaults of {model} name {min(unknown)}, which is no recipe or option."
        )
    usual = {name: option.default for name, option in options.items()} | {**recipe.defaults}
    models_own = {**own.get("any", {}), **own.get(recipe_name, {})}
    usual |= models_own
    optimiser = options["optimiser"].checked(given.get("optimiser", usual["optimiser"]))
    if "lr" not in models_own or optimiser != usual["optimiser"]:
        usual["lr"] = recipe.rates[optimiser].usual
    if optimiser != "sgd":
        usual["l2"] = 0.0
    values = {
        name: option.checked(given.get(name, usual[name])) for name, option in options.items()
    }
    if values["lr"] > (highest := OPTIMISERS[values["optimiser"]].highest_rate):
        wording = f"at most {highest} for {values['optimiser']}. The recipe thesis has SGD"
        raise refusal("lr", values["lr"], wording)
    if values["l2"] and values["optimiser"] != "sgd":
        raise refusal("l2", values["l2"], f"0 for {values['optimiser']}. It is for sgd")
    return {"model": model, "recipe": recipe_name, **values}


def _refuse_a_stranger(name: str, model: str, asked: Any) -> None:
    """An option that the model lacks may be left over from another model, but not asked for."""
    if name not in (known := every_option()):
        raise UserError(f"There is no setting {name}. There are: {', '.join(known)}.")
    if asked is not None:
        raise UserError(f"{model} has no setting {name}. That is for {models_with(name)}.")


THESIS = Settings(recipe="thesis")
