"""A first-order theorem prover that proves by finding the right instances."""

from instgen.errors import UserError
from instgen.learning.guide import Model, load_model
from instgen.prover import check, prove
from instgen.search.queue import Candidate
from instgen.search.result import Result, UsedInstance
from instgen.search.source import Source
from instgen.tptp.szs import Status

__all__ = [
    "Candidate",
    "Model",
    "Result",
    "Source",
    "Status",
    "UsedInstance",
    "UserError",
    "check",
    "load_model",
    "prove",
]
