"""The command's option for each setting, made from that setting's one declaration."""

from collections.abc import Callable
from functools import wraps
from inspect import Parameter, signature
from typing import Annotated, Any

import typer

from theano_cwrnn.cli.options import declare
from theano_cwrnn.errors import UserError
from theano_cwrnn.options import Option
from theano_cwrnn.recipes.options import TRAINING
from theano_cwrnn.settings import THESIS, Settings, every_option

_PREFIX = "setting_"  # keeps a setting apart from a command's own parameter of that name
_OURS, _TUNED = set(every_option()), Settings()

Assignments = Annotated[
    list[str] | None,
    typer.Option("--set", metavar="NAME=VALUE", help="An option of a model from --code."),
]


def with_settings(command: Callable[..., None]) -> Callable[..., None]:
    """Give a command an option for each setting, gathered in its ``chosen`` parameter."""
    options = every_option()

    @wraps(command)
    def gathering(*arguments: Any, assignments: list[str] | None, **given: Any) -> None:
        typed = {
            name: value for name in options if (value := given.pop(_PREFIX + name)) is not None
        }
        typed |= dict(map(_name_and_value, assignments or []))
        known = every_option()  # by now with those of --code
        for name, value in typed.items():
            if name in known and isinstance(value, str):
                typed[name] = known[name].parsed(value)
        command(*arguments, **given, chosen=typed)

    own = [p for p in signature(command).parameters.values() if p.name != "chosen"]
    annotations = {_PREFIX + name: _annotation(option) for name, option in options.items()}
    added = [
        Parameter(name, Parameter.KEYWORD_ONLY, default=None, annotation=annotation)
        for name, annotation in (annotations | {"assignments": Assignments}).items()
    ]
    declare(gathering, own + added)
    return gathering


def as_arguments(settings: Settings) -> list[str]:
    """The options of ``cwrnn train`` that give these settings."""
    usual = Settings(settings.model, settings.recipe).to_dict()
    arguments = ["--model", settings.model, "--recipe", settings.recipe]
    for name, value in settings.to_dict().items():
        if value != usual[name]:
            text = ",".join(map(str, value)) if type(value) is list else str(value)
            is_flag = name in _OURS and type(value) is not bool
            arguments += [flag_of(name), text] if is_flag else ["--set", f"{name}={text}"]
    return arguments


def _annotation(option: Option) -> Any:
    kind = str if type(option.default) is tuple else type(option.default)
    choices = (
        f" It is {option.rule.wording}." if option.rule and type(option.default) is str else ""
    )
    panel = "Training" if option in TRAINING else "The model"
    flag = flag_of(option.name) + (f"/{flag_of(f'no_{option.name}')}" if kind is bool else "")
    declared = typer.Option(
        flag, help=option.help + choices + _defaults(option), rich_help_panel=panel
    )
    return Annotated[kind | None, declared]


def _defaults(option: Option) -> str:
    tuned, thesis = (getattr(each, option.name, option.default) for each in (_TUNED, THESIS))
    return (
        f" Default: {tuned}." if tuned == thesis else f" Default: tuned {tuned}, thesis {thesis}."
    )


def flag_of(name: str) -> str:
    """The command's option for a setting or a parameter."""
    return f"--{name.replace('_', '-')}"


def _name_and_value(assignment: str) -> tuple[str, str]:
    name, equals, value = assignment.partition("=")
    if name.strip() in ("model", "recipe", "given"):
        raise UserError("--set takes a model's own options. Give --model and --recipe themselves.")
    if not equals:
        raise UserError(f"--set is {assignment!r}, but must be NAME=VALUE, such as depth=2.")
    return name.strip().replace("-", "_"), value.strip()
