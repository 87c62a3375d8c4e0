"""Lowers a rule, and every rule that it calls, into one LLVM module.

Left alone, Numba optimises and assembles each function again inside each of its callers, so the time grows with the
depth of the calls. Here a call is typed from the callee's annotations, and the whole engine is optimised once.
"""

import dis
import inspect
from collections.abc import Callable
from enum import EnumType
from functools import cache
from types import FunctionType, ModuleType, NoneType
from typing import Any, get_args, get_origin, get_type_hints

from llvmlite import binding as llvm
from llvmlite import ir
from numba.core import cgutils, compiler, errors, types
from numba.core.typing.templates import AbstractTemplate, infer_global, signature
from numba.extending import lower_builtin

from ..core.records import Record
from ..core.rule import BY_POSITION, RULES, Inlining
from .primitives import COMPILED
from .views import RecordView, Table, checking, fits

_SCALARS = {int: types.int64, float: types.float64, bool: types.boolean, NoneType: types.none}
_ATTRIBUTES = {
    Inlining.FREE: (),
    Inlining.ALWAYS: ("alwaysinline",),
    Inlining.NEVER: ("noinline",),
    Inlining.COLD: ("noinline", "cold"),
}

Rule = Callable[..., Any]


def _declared(hint: Any) -> Any:
    if get_origin(hint) is tuple:
        return types.Tuple([_declared(item) for item in get_args(hint)])
    return _SCALARS.get(hint) or RecordView(hint)


@cache
def _hints(function: Rule) -> tuple[inspect.Signature, dict[str, Any]]:
    return inspect.signature(function), get_type_hints(function)


def _call_signature(function: Rule, args: Any, kws: Any) -> Any:
    """Numbers take their annotated types. Records keep their own, so that a core rule serves every system."""
    python, hints = _hints(function)
    given = python.bind(*args, **kws).arguments
    parameters = []
    for name in python.parameters:
        hint, actual = hints[name], given.get(name)
        if issubclass(hint, Record):
            wanted = actual
            good = isinstance(actual, RecordView) and issubclass(actual.record, hint)
        else:
            wanted = _declared(hint)
            good = actual is None or fits(actual, wanted)
        if not good:
            raise errors.TypingError(f"{function.__name__}() wants {hint.__name__} for {name}, not {actual}")
        parameters.append(wanted)
    return signature(_declared(hints["return"]), *parameters).replace(pysig=python)


def _named_call_signature(called: Rule, args: Any, kws: Any) -> Any:
    """The named values fill the parameters after the positional ones, in the order in which the call gives them."""
    function, first = BY_POSITION[called], called.__code__.co_posonlyargcount
    found = _call_signature(
        function, args, dict(zip(list(_hints(function)[0].parameters)[first:], kws.values(), strict=False))
    )
    parameters = list(found.pysig.parameters.values())
    for position, name in enumerate(kws, first):
        parameters[position] = parameters[position].replace(name=name)
    return found.replace(pysig=found.pysig.replace(parameters=parameters))


@cache
def _numbers(enum: Any) -> ModuleType:
    """An enum as plain integers, which is how records hold its members."""
    module = ModuleType(enum.__qualname__)
    vars(module).update({name: int(member) for name, member in enum.__members__.items()})
    return module


def _constant(value: Any) -> Any:
    if isinstance(value, EnumType):
        return _numbers(value)
    if isinstance(type(value), EnumType):
        return int(value)
    if isinstance(value, tuple):
        return Table(value)
    return COMPILED.get(value, value) if isinstance(value, FunctionType) else value


def _prepared(function: Any) -> Rule:
    """A copy of a rule that sees its module's enums, tables and machine operations in their compiled forms."""
    if any(step.opname == "IS_OP" for step in dis.get_instructions(function)):
        raise TypeError(f"{function.__name__}() compares with `is`, which is never true of a field: use ==")
    names = {
        name: _constant(value) for name, value in function.__globals__.items() if name in function.__code__.co_names
    }
    names |= {"__name__": function.__module__, "__builtins__": __builtins__}
    return FunctionType(function.__code__, names, function.__name__, function.__defaults__)


def _optimise(library: Any) -> None:
    """Loops run over a few fighters or dice, so unrolling or vectorising them only makes the kernel larger."""
    tuning = llvm.create_pipeline_tuning_options(speed_level=3)
    tuning.loop_unrolling = tuning.loop_interleaving = tuning.loop_vectorization = tuning.slp_vectorization = False
    builder = llvm.create_pass_builder(library.codegen._tm, tuning)
    builder.getModulePassManager().run(library._final_module, builder)


class _Pipeline(compiler.CompilerBase):
    """Numba's passes, less those that look for closures, `with` blocks and overloads to inline: rules have none."""

    def define_pipelines(self) -> Any:
        needless = ("InlineClosureLikes", "InlineInlinables", "InlineOverloads", "WithLifting")
        manager = compiler.DefaultPassBuilder.define_nopython_pipeline(self.state)
        manager.passes = [entry for entry in manager.passes if entry[0].__name__ not in needless]
        manager.finalize()
        return [manager]


def _is_direct(function: Rule) -> bool:
    return not checking() and RULES[function] is not Inlining.ALWAYS


def _direct(context: Any, module: Any, description: Any) -> Any:
    """The form of a rule that returns its value in a register. Numba's own returns a status, and writes to memory."""
    arguments = [context.get_value_type(each) for each in description.argtypes]
    shape = ir.FunctionType(context.get_value_type(description.restype), arguments)
    return cgutils.get_or_insert_function(module, shape, f"{description.mangled_name}.direct")


class _Module:
    """The rules lowered so far into the library of the kernel being compiled."""

    def __init__(self, library: Any) -> None:
        self.library = library
        # Numba would optimise each rule alone, before the whole module is. Setting the layout is all that is needed.
        library._optimize_functions = lambda module: setattr(module, "data_layout", library.codegen._data_layout)
        library._optimize_final_module = lambda: _optimise(library)
        self.lowered: dict[Any, Any] = {}
        self.under_way: list[Rule] = []
        self.names: list[str] = []

    def describe(self, context: Any, function: Rule, sig: Any) -> Any:
        key = (function, sig.args)
        if key not in self.lowered:
            if function in self.under_way:
                raise RecursionError(f"{function.__name__}() calls itself: keep a bounded list of pending work instead")
            self.under_way.append(function)
            self.lowered[key] = self._lower(context, function, sig)
            self.under_way.pop()
            if not self.under_way:
                self._hide_all_but_last()
        return self.lowered[key]

    def _lower(self, context: Any, function: Rule, sig: Any) -> Any:
        flags: Any = compiler.Flags()
        flags.no_compile = flags.no_cpython_wrapper = flags.no_cfunc_wrapper = flags.no_rewrites = True
        flags.error_model = "numpy"
        pipeline = _Pipeline(context.typing_context, context, self.library, sig.args, sig.return_type, flags, {})
        result: Any = pipeline.compile_extra(_prepared(function))
        self.names.append(result.fndesc.mangled_name)
        if _is_direct(function):
            self._mark_last(Inlining.ALWAYS)
            self._define_direct(context, result.fndesc, sig)
        self._mark_last(RULES[function])
        return result.fndesc

    def _mark_last(self, inlining: Inlining) -> None:
        for attribute in _ATTRIBUTES[inlining]:
            self.library.get_function(self.names[-1]).add_function_attribute(attribute)

    def _define_direct(self, context: Any, description: Any, sig: Any) -> None:
        direct = _direct(context, self.library.create_ir_module("direct"), description)
        builder = ir.IRBuilder(direct.append_basic_block())
        builder.ret(context.call_internal_no_propagate(builder, description, sig, direct.args)[1])
        self.library.add_ir_module(direct.module)
        self.names.append(direct.name)

    def _hide_all_but_last(self) -> None:
        """LLVM may then inline, specialise or drop a rule as it likes."""
        for name in self.names[:-1]:
            self.library.get_function(name).linkage = "internal"


def _register(called: Any) -> None:
    function: Any = BY_POSITION.get(called, called)
    signature_of = _call_signature if function is called else _named_call_signature

    class Call(AbstractTemplate):
        key = staticmethod(called)

        def generic(self, args: Any, kws: Any) -> Any:
            return signature_of(called, args, kws)

    def lower(context: Any, builder: Any, sig: Any, args: Any) -> Any:
        library = context.active_code_library
        module = vars(library).setdefault("rixe_rules", _Module(library))
        chosen = function.dispatch(sig.args[0].record) if hasattr(function, "dispatch") else function
        description = module.describe(context, chosen, sig)
        if checking():
            return context.call_internal(builder, description, sig, args)
        if _is_direct(chosen):
            return builder.call(_direct(context, builder.module, description), args)
        return context.call_internal_no_propagate(builder, description, sig, args)[1]  # only checks raise

    infer_global(called, types.Function(Call))
    lower_builtin(called, types.VarArg(types.Any))(lower)


_registered: set[Rule] = set()


def register_rules() -> None:
    """Teach Numba to call every rule that has been imported."""
    for function in {*RULES, *BY_POSITION} - _registered:
        _register(function)
        _registered.add(function)
