"""The metadata is in pyproject.toml. This puts two folders of the checkout inside the package."""

from setuptools import find_packages, setup

SHIPPED = {f"theano_cwrnn.{folder}": folder for folder in ("experiments", "results")}

setup(
    packages=[*find_packages(include=["theano_cwrnn*", "conlleval*"]), *SHIPPED],
    package_dir=SHIPPED,
)
