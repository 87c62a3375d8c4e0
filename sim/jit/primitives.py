"""The compiled forms of the machine operations in `rule`."""

import ctypes
from collections.abc import Callable
from typing import Any

from llvmlite import ir
from numba.core import cgutils, types
from numba.extending import intrinsic

from ..core import rule


@intrinsic
def _count_bits(typing: Any, mask: Any) -> Any:
    return types.int64(types.int64), lambda context, builder, sig, args: builder.ctpop(args[0])


@intrinsic
def _lowest_bit(typing: Any, mask: Any) -> Any:
    return types.int64(types.int64), lambda context, builder, sig, args: builder.cttz(args[0], cgutils.false_bit)


@intrinsic
def _select(typing: Any, condition: Any, one: Any, other: Any) -> Any:
    def lower(context: Any, builder: Any, sig: Any, args: Any) -> Any:
        choice = builder.select(*args)
        choice.set_metadata("unpredictable", builder.module.add_metadata([]))
        return choice

    return types.int64(types.boolean, types.int64, types.int64), lower


@intrinsic
def _unlikely(typing: Any, condition: Any) -> Any:
    def lower(context: Any, builder: Any, sig: Any, args: Any) -> Any:
        flag = cgutils.bool_t
        expect = builder.module.declare_intrinsic("llvm.expect", [flag], ir.FunctionType(flag, [flag, flag]))
        return builder.call(expect, [args[0], cgutils.false_bit])

    return types.boolean(types.boolean), lower


@intrinsic
def _wrapped_product(typing: Any, one: Any, other: Any) -> Any:
    def lower(context: Any, builder: Any, sig: Any, args: Any) -> Any:
        return builder.and_(builder.mul(*args), args[0].type((1 << 63) - 1))

    return types.int64(types.int64, types.int64), lower


@intrinsic
def _clear(typing: Any, part: Any) -> Any:
    def lower(context: Any, builder: Any, sig: Any, args: Any) -> None:
        cgutils.memset(builder, args[0], cgutils.intp_t(ctypes.sizeof(part.ctype)), 0)

    return types.none(part), lower


@intrinsic
def _clear_bytes(typing: Any, part: Any, size: Any) -> Any:
    def lower(context: Any, builder: Any, sig: Any, args: Any) -> None:
        cgutils.memset(builder, args[0], args[1], 0)

    return types.none(part, types.int64), lower


@intrinsic
def _copy_bytes(typing: Any, to: Any, source: Any, size: Any) -> Any:
    def lower(context: Any, builder: Any, sig: Any, args: Any) -> None:
        cgutils.raw_memcpy(builder, args[0], args[1], args[2], 1)

    return types.none(to, source, types.int64), lower


@intrinsic
def _view_at(typing: Any, like: Any, address: Any) -> Any:
    return like(like, types.int64), lambda context, builder, sig, args: builder.inttoptr(args[1], args[0].type)


COMPILED: dict[Callable[..., Any], Any] = {
    rule.count_bits: _count_bits,
    rule.lowest_bit: _lowest_bit,
    rule.select: _select,
    rule.unlikely: _unlikely,
    rule.wrapped_product: _wrapped_product,
    rule.clear: _clear,
    rule.clear_bytes: _clear_bytes,
    rule.copy_bytes: _copy_bytes,
    rule.view_at: _view_at,
}
