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
def _size_of(typing: Any, part: Any) -> Any:
    return types.int64(part), lambda context, builder, sig, args: cgutils.intp_t(ctypes.sizeof(part.ctype))


@intrinsic
def _add_rows(typing: Any, sums: Any, table: Any, offsets: Any, factors: Any, count: Any, least: Any) -> Any:
    single, word = ir.FloatType(), ir.IntType(32)
    lanes = ir.VectorType(single, rule.LANES)

    def lower(context: Any, builder: Any, sig: Any, args: Any) -> None:
        def item(array: Any, kind: Any, index: Any) -> Any:
            return builder.load(builder.gep(builder.bitcast(array, kind.as_pointer()), [index]))

        def spread(value: Any) -> Any:
            first = builder.insert_element(lanes(None), value, word(0))
            return builder.shuffle_vector(first, first, ir.VectorType(word, rule.LANES)(None))

        total = cgutils.alloca_once_value(builder, lanes(None))
        with cgutils.for_range(builder, args[4]) as loop:
            address = builder.add(args[1], builder.sext(item(args[2], word, loop.index), cgutils.intp_t))
            row = builder.load(builder.inttoptr(address, lanes.as_pointer()), align=4)
            factor = spread(item(args[3], single, loop.index))
            builder.store(builder.fadd(builder.load(total), builder.fmul(factor, row)), total)
        found, floor = builder.load(total), spread(builder.fptrunc(args[5], single))
        found = builder.select(builder.fcmp_ordered(">", found, floor), found, floor)
        builder.store(found, builder.inttoptr(args[0], lanes.as_pointer()), align=4)

    if (offsets.ctype._type_, factors.ctype._type_) != (ctypes.c_int32, ctypes.c_float):
        return None
    return types.none(types.int64, types.int64, offsets, factors, types.int64, types.float64), lower


@intrinsic
def _address_of(typing: Any, part: Any) -> Any:
    return types.int64(part), lambda context, builder, sig, args: builder.ptrtoint(args[0], cgutils.intp_t)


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
    rule.size_of: _size_of,
    rule.add_rows: _add_rows,
    rule.address_of: _address_of,
    rule.view_at: _view_at,
}
