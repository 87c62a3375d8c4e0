"""Records, arrays and tables as Numba types.

Each is a bare pointer, and every integer read through one is an int64, as in Python. So a rule compiles once whatever
the widths of the fields that feed it, and there is no reference counting. Under `NUMBA_BOUNDSCHECK=1` an index out of
range, negative ones included, and an integer that does not fit its field both raise.
"""

import ctypes
import operator
from dataclasses import dataclass
from typing import Any

import numpy as np
from llvmlite import ir
from numba.core import cgutils, config, types
from numba.core.imputils import lower_constant
from numba.core.typing.templates import AbstractTemplate, AttributeTemplate, infer_getattr, infer_global, signature
from numba.extending import (
    NativeValue,
    lower_builtin,
    lower_getattr_generic,
    lower_setattr_generic,
    models,
    register_model,
    typeof_impl,
    unbox,
)

from ..core.records import Record, integer_limit, layout

_INT64 = ir.IntType(64)


def checking() -> bool:
    return bool(getattr(config, "BOUNDSCHECK", False))


class RecordView(types.Type):
    def __init__(self, record: type[Record]) -> None:
        self.record = record
        super().__init__(f"{record.__module__}.{record.__qualname__}")

    @property
    def ctype(self) -> Any:
        return layout(self.record)

    def field(self, name: str) -> Any:
        return dict(self.ctype._fields_).get(name)


class SlotsView(types.Type):
    def __init__(self, ctype: Any) -> None:
        self.ctype = ctype
        item = ctype._type_
        super().__init__(f"{value_type(item)}/{ctypes.sizeof(item)}[{ctype._length_}]")


@dataclass(frozen=True)
class Table:
    """A module's tuple of integers, or of equal tuples, as constant data."""

    values: tuple[Any, ...]


register_model(RecordView)(models.OpaqueModel)
register_model(SlotsView)(models.OpaqueModel)


def value_type(ctype: Any) -> Any:
    """The type that a rule sees when it reads a field of this C type."""
    if issubclass(ctype, Record):
        return RecordView(ctype.declared)
    if issubclass(ctype, ctypes.Array):
        return SlotsView(ctype)
    if ctype is ctypes.c_bool:
        return types.boolean
    return types.int64 if integer_limit(ctype) else types.float64


def fits(given: Any, wanted: Any) -> bool:
    """Whether a value passes for a type with no loss. Numba alone would cut a float down to an integer."""
    if wanted == types.float64:
        return isinstance(given, types.Float | types.Integer | types.Boolean)
    if wanted == types.int64:
        return isinstance(given, types.Integer | types.Boolean)
    return types.unliteral(given) == wanted


def _stored(ctype: Any) -> Any:
    if ctype is ctypes.c_double:
        return ir.DoubleType()
    return ir.FloatType() if ctype is ctypes.c_float else ir.IntType(8 * ctypes.sizeof(ctype))


def _tagged(access: Any, name: str) -> Any:
    """Tell LLVM that two fields never overlap, so that a store to one does not make it read all the others again."""
    module = access.module
    field = module.add_metadata([name, module.add_metadata(["rixe"]), _INT64(0)])
    access.set_metadata("tbaa", module.add_metadata([field, field, _INT64(0)]))
    return access


def _load(builder: Any, pointer: Any, ctype: Any, name: str) -> Any:
    wanted = value_type(ctype)
    if isinstance(wanted, RecordView | SlotsView):
        return pointer
    value = _tagged(builder.load(builder.bitcast(pointer, _stored(ctype).as_pointer())), name)
    if wanted == types.boolean:
        return builder.icmp_unsigned("!=", value, value.type(0))
    return builder.sext(value, _INT64) if wanted == types.int64 else builder.fpext(value, ir.DoubleType())


def _require(context: Any, builder: Any, holds: Any, error: type[Exception], message: str) -> None:
    with cgutils.if_unlikely(builder, builder.not_(holds)):
        context.call_conv.return_user_exc(builder, error, (f"{message}, in {context.fndesc.qualname}",))


def _store(context: Any, builder: Any, pointer: Any, ctype: Any, value: Any, name: str) -> None:
    wanted, stored = value_type(ctype), _stored(ctype)
    if wanted == types.boolean:
        narrow = builder.zext(value, stored)
    elif wanted == types.float64:
        narrow = builder.fptrunc(value, stored)
    else:
        narrow = builder.trunc(value, stored)
        if checking():
            whole = builder.icmp_signed("==", builder.sext(narrow, _INT64), value)
            _require(context, builder, whole, OverflowError, f"a value does not fit {name}")
    _tagged(builder.store(narrow, builder.bitcast(pointer, stored.as_pointer())), name)


def _field(builder: Any, view: RecordView, pointer: Any, name: str) -> Any:
    return builder.gep(pointer, [_INT64(getattr(view.ctype, name).offset)], inbounds=True)


def _slot(context: Any, builder: Any, view: SlotsView, pointer: Any, index: Any) -> Any:
    if checking():
        inside = builder.icmp_unsigned("<", index, _INT64(view.ctype._length_))
        _require(context, builder, inside, IndexError, f"an index is outside {view}")
    offset = builder.mul(index, _INT64(ctypes.sizeof(view.ctype._type_)), flags=["nsw"])
    return builder.gep(pointer, [offset], inbounds=True)


@infer_getattr
class _Fields(AttributeTemplate):
    key = RecordView

    def generic_resolve(self, view: RecordView, name: str) -> Any:
        ctype = view.field(name)
        return ctype and value_type(ctype)


@lower_getattr_generic(RecordView)
def _get_field(context: Any, builder: Any, view: RecordView, pointer: Any, name: str) -> Any:
    return _load(builder, _field(builder, view, pointer, name), view.field(name), f"{view}.{name}")


@lower_setattr_generic(RecordView)
def _set_field(context: Any, builder: Any, sig: Any, args: Any, name: str) -> None:
    view = sig.args[0]
    _store(context, builder, _field(builder, view, args[0], name), view.field(name), args[1], f"{view}.{name}")


_typing_of: Any = infer_global


@_typing_of(operator.getitem)
class _GetSlot(AbstractTemplate):
    def generic(self, args: Any, kws: Any) -> Any:
        view, index = args
        if isinstance(view, SlotsView) and fits(index, types.int64):
            return signature(value_type(view.ctype._type_), view, types.int64)
        return None


@_typing_of(operator.setitem)
class _SetSlot(AbstractTemplate):
    def generic(self, args: Any, kws: Any) -> Any:
        view, index, value = args
        if isinstance(view, SlotsView) and fits(index, types.int64):
            item = value_type(view.ctype._type_)
            return signature(types.none, view, types.int64, item) if fits(value, item) else None
        return None


@lower_builtin(operator.getitem, SlotsView, types.Integer)
def _get_slot(context: Any, builder: Any, sig: Any, args: Any) -> Any:
    view = sig.args[0]
    return _load(builder, _slot(context, builder, view, *args), view.ctype._type_, str(view))


@lower_builtin(operator.setitem, SlotsView, types.Integer, types.Any)
def _set_slot(context: Any, builder: Any, sig: Any, args: Any) -> Any:
    view = sig.args[0]
    _store(context, builder, _slot(context, builder, view, *args[:2]), view.ctype._type_, args[2], str(view))
    return context.get_dummy_value()


@typeof_impl.register(Table)
def _table_type(table: Table, _: Any) -> SlotsView:
    ctype: Any = ctypes.c_int64
    for length in reversed(np.shape(table.values)):
        ctype = ctype * length
    return SlotsView(ctype)


@lower_constant(SlotsView)
def _table(context: Any, builder: Any, view: SlotsView, table: Table) -> Any:
    cells = np.array(table.values).astype(np.int64, casting="safe").ravel().tolist()
    data = cgutils.global_constant(builder, "table", ir.Constant(ir.ArrayType(_INT64, len(cells)), cells))
    return builder.bitcast(data, cgutils.voidptr_t)


@unbox(RecordView)
def _from_address(view: RecordView, number: Any, unboxer: Any) -> NativeValue:
    """Python hands a record to a kernel as its address."""
    return NativeValue(unboxer.pyapi.long_as_voidptr(number), is_error=unboxer.pyapi.c_api_error())
