"""Runs the examples in the docstrings and the manual."""

import doctest
import importlib.util
import pathlib
import re

import numpy as np
import pytest

import cudpp

ROOT = pathlib.Path(__file__).parents[2]
SAMPLES = [
    sample
    for page in ("README.md", "docs/python.md")
    for sample in re.findall(r"```python\n(.*?)```", (ROOT / page).read_text(), re.DOTALL)
]
# The last four need a GPU, so their example is in the manual.
WITHOUT_EXAMPLES = {"AxisError", "GLTexture", "Module", "TexelArray", "TexelView"}


@pytest.mark.parametrize("name", ["", *sorted(set(cudpp.__all__) - WITHOUT_EXAMPLES)])
def test_docstring(name):
    text = (getattr(cudpp, name) if name else cudpp).__doc__
    test = doctest.DocTestParser().get_doctest(text, {"np": np, "cudpp": cudpp}, name, None, 0)
    results = doctest.DocTestRunner().run(test)
    assert results.attempted > 0
    assert results.failed == 0


@pytest.mark.parametrize("sample", SAMPLES, ids=range(len(SAMPLES)))
def test_manual(sample):
    for module in re.findall(r"^import (\w+)", sample, re.MULTILINE):
        if importlib.util.find_spec(module) is None:
            pytest.skip(f"Needs {module}")
    if "cuda" in sample and not importlib.import_module("torch").cuda.is_available():
        if any(name in sample for name in ("torch.cuda", "Operator", "Module")):
            pytest.skip("Needs a GPU")
        sample = sample.replace('"cuda"', '"cpu"')
    exec(sample, {})
