"""Numba's compiler, made to give code that runs alike in every process, and to heed Ctrl-C."""

from typing import Any

from llvmlite.binding import Linkage
from numba.core import event
from numba.core.codegen import JITCodeLibrary
from numba.core.compiler import Compiler

from theano_cwrnn.backend.interrupts import stop_if_abandoned


class SelfContained(Compiler):
    """A ``pipeline_class`` whose result calls only its own copies of its callees.

    Numba optimises a copy of each callee again inside its caller, which may reorder a sum, and
    then links to whichever copy the process saw first. A process that has just compiled would
    round differently from one that read the cache.
    """

    def __init__(self, *arguments: Any) -> None:
        super().__init__(*arguments)
        self.state.library = _PrivateCallees(self.state.targetctx.codegen(), "self-contained")
        self.state.library.enable_object_caching()


class _PrivateCallees(JITCodeLibrary):
    def _optimize_functions(self, module: Any) -> None:
        stop_if_abandoned()  # each of LLVM's steps may take seconds
        super()._optimize_functions(module)

    def _optimize_final_module(self) -> None:
        stop_if_abandoned()
        super()._optimize_final_module()  # first, as LLVM would inline private functions more
        stop_if_abandoned()
        for function in self._final_module.functions:
            if function.linkage == Linkage.linkonce_odr:
                function.linkage = Linkage.internal


class _StopBetweenPasses(event.Listener):
    def on_start(self, _: Any) -> None:
        stop_if_abandoned()

    def on_end(self, _: Any) -> None:
        pass


event.register("numba:run_pass", _StopBetweenPasses())
