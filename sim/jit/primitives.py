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
def _add_rows(
    typing: Any, sums: Any, start: Any, table: Any, row_bytes: Any, factors: Any, count: Any, least: Any
) -> Any:
    return types.none(*[types.int64] * 6, types.float64), lambda context, builder, sig, args: _sum_rows(builder, *args)


def _sum_rows(
    builder: Any, sums: Any, start: Any, table: Any, row_bytes: Any, factors: Any, count: Any, least: Any
) -> None:
    single, word, number = ir.FloatType(), ir.IntType(32), cgutils.intp_t
    lanes = ir.VectorType(single, rule.LANES)

    def load(kind: Any, address: Any, index: Any, step: Any) -> Any:
        return builder.load(
            builder.inttoptr(builder.add(address, builder.mul(index, step)), kind.as_pointer()), align=4
        )

    def spread(value: Any) -> Any:
        first = builder.insert_element(lanes(None), value, word(0))
        return builder.shuffle_vector(first, first, ir.VectorType(word, rule.LANES)(None))

    total = cgutils.alloca_once_value(builder, load(lanes, start, number(0), number(0)))
    with cgutils.for_range_slice(builder, number(0), count, number(rule.LANES)) as (first, _):
        used = builder.fcmp_unordered("!=", load(lanes, factors, first, number(4)), lanes(None))
        left = builder.sub(count, first)
        within = builder.sub(builder.shl(number(1), left), number(1))
        within = builder.select(builder.icmp_signed("<", left, number(rule.LANES)), within, number(-1))
        mask = builder.and_(builder.bitcast(used, number), within)
        waiting = cgutils.alloca_once_value(builder, mask)
        with cgutils.for_range(builder, builder.ctpop(mask)):
            bits = builder.load(waiting)
            builder.store(builder.and_(bits, builder.sub(bits, number(1))), waiting)
            row = builder.add(first, builder.cttz(bits, cgutils.true_bit))
            term = builder.fmul(spread(load(single, factors, row, number(4))), load(lanes, table, row, row_bytes))
            builder.store(builder.fadd(builder.load(total), term), total)
    found, floor = builder.load(total), spread(builder.fptrunc(least, single))
    found = builder.select(builder.fcmp_ordered(">", found, floor), found, floor)
    builder.store(found, builder.inttoptr(sums, lanes.as_pointer()), align=4)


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
