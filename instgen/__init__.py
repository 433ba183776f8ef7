"""A first-order theorem prover that proves by finding the right instances."""

from instgen.errors import UserError
from instgen.prover import check, prove
from instgen.search.verdict import Result
from instgen.tptp.szs import Status

__all__ = ["Result", "Status", "UserError", "check", "prove"]
