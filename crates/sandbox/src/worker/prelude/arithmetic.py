# CPython's arithmetic, where monty's differs. Builtins are shadowed by name; operators and the
# functions of `math` are sent here by rewrite.rs. The code may rebind any plain name, so the
# builtins in use here are first saved under names of our own.
from typing import Any


import math as _habitus_math


_habitus_abs = abs


_habitus_bin = bin


_habitus_float = float


_habitus_int = int


_habitus_isinstance = isinstance


_habitus_iter = iter


_habitus_len = len


_habitus_range = range


_habitus_str = str


_habitus_native_divmod = divmod


_habitus_native_pow = pow


_habitus_native_round = round


_habitus_native_sum = sum


def _habitus_whole(n: Any) -> Any:
    if not _habitus_isinstance(n, _habitus_int):
        raise TypeError("an integer is required")
    return +n


def _habitus_real(x: Any) -> Any:
    if not _habitus_isinstance(x, _habitus_int):
        return x
    x = x * 1.0
    if _habitus_math.isinf(x):
        raise OverflowError("int too large to convert to float")
    return x


def _habitus_bits(n: Any) -> int:
    return _habitus_len(_habitus_bin(n)) - 2


# monty rounds each integer to a float before it divides, which rounds twice.
def _habitus_divide(a: Any, b: Any) -> Any:
    if _habitus_isinstance(a, _habitus_float) or _habitus_isinstance(b, _habitus_float):
        return _habitus_real(a) / _habitus_real(b)
    if not _habitus_isinstance(a, _habitus_int) or not _habitus_isinstance(b, _habitus_int):
        return a / b
    top, bottom = _habitus_abs(a), _habitus_abs(b)
    if top <= 9007199254740992 and bottom <= 9007199254740992:
        return a / b
    shift = 57 - _habitus_bits(top) + _habitus_bits(bottom)
    if shift > 1070:
        raise OverflowError("the quotient is too small to be rounded exactly")
    top, bottom = (top << shift, bottom) if shift > 0 else (top, bottom << -shift)
    # The lowest bit records a remainder, so that only true ties round to even.
    quotient = _habitus_math.ldexp(top // bottom | (1 if top % bottom else 0), -shift)
    return -quotient if (a < 0) != (b < 0) else quotient


# monty floors the rounded quotient, so that 1 // 0.1 is 10.0 and not 9.0.
def _habitus_floor_divide(a: Any, b: Any) -> Any:
    if not _habitus_isinstance(a, _habitus_float) and not _habitus_isinstance(b, _habitus_float):
        return a // b
    a, b = _habitus_real(a), _habitus_real(b)
    rough = a / b
    rest = _habitus_math.fmod(a, b)
    quotient = (a - rest) / b
    if rest and (b < 0) != (rest < 0):
        quotient -= 1.0
    if not quotient:
        return _habitus_math.copysign(0.0, rough)
    floor = quotient // 1.0
    return floor + 1.0 if quotient - floor > 0.5 else floor


def divmod(a: Any, b: Any, /) -> Any:
    if _habitus_isinstance(a, _habitus_float) or _habitus_isinstance(b, _habitus_float):
        return _habitus_floor_divide(a, b), _habitus_real(a) % _habitus_real(b)
    return _habitus_native_divmod(a, b)


# monty raises floats to whole powers by multiplying, and gives NaN or infinity for errors.
def _habitus_power(a: Any, b: Any) -> Any:
    if _habitus_isinstance(a, _habitus_int) and _habitus_isinstance(b, _habitus_int) and b >= 0:
        return (+a) ** (+b)
    if a == 0 and b < 0:
        raise ZeroDivisionError("zero to a negative power")
    return _habitus_math.pow(_habitus_real(a), _habitus_real(b))


def pow(base: Any, exp: Any, mod: Any = None) -> Any:
    return _habitus_power(base, exp) if mod is None else _habitus_native_pow(base, exp, mod)


# monty scales by a power of ten first, which moves values across ties. Formatting is exact.
def round(number: Any, ndigits: Any = None) -> Any:
    is_float = _habitus_isinstance(number, _habitus_float)
    if ndigits is None:
        return _habitus_native_round(number) if is_float else _habitus_whole(number)
    ndigits = _habitus_whole(ndigits)
    if not is_float:
        number = _habitus_whole(number)
    elif ndigits > 323 or not _habitus_math.isfinite(number):
        return number
    if ndigits >= 0:
        return _habitus_float(f"{number:.{ndigits}f}") if is_float else number
    size, unit = _habitus_abs(number), 10**-ndigits
    whole = _habitus_math.floor(size) if is_float else size
    units, twice_rest = whole // unit, whole % unit * 2
    if twice_rest > unit or twice_rest == unit and (size > whole or units % 2):
        units += 1
    if is_float:
        return _habitus_math.copysign(_habitus_real(units * unit), number)
    return -units * unit if number < 0 else units * unit


# monty cannot add a bool to a number, and summing bools is the usual way to count.
def sum(iterable: Any, /, start: Any = 0) -> Any:
    terms = [+x if x is True or x is False else x for x in iterable]
    return _habitus_native_sum(terms, start)


# monty's `math` takes and gives only integers of 64 bits.
def _habitus_math_floor(x: Any, /) -> Any:
    return +x if _habitus_isinstance(x, _habitus_int) else _habitus_math.floor(x)


def _habitus_math_ceil(x: Any, /) -> Any:
    return +x if _habitus_isinstance(x, _habitus_int) else _habitus_math.ceil(x)


def _habitus_math_trunc(x: Any, /) -> Any:
    return +x if _habitus_isinstance(x, _habitus_int) else _habitus_math.trunc(x)


def _habitus_math_sqrt(x: Any, /) -> Any:
    return _habitus_math.sqrt(_habitus_real(x))


def _habitus_math_isqrt(n: Any, /) -> Any:
    n = _habitus_whole(n)
    if n <= 9223372036854775807:
        return _habitus_math.isqrt(n)
    root = 1 << (_habitus_bits(n) + 1) // 2
    while n // root < root:
        root = (root + n // root) // 2
    return root


def _habitus_math_gcd(*integers: Any) -> Any:
    a = 0
    for b in integers:
        b = _habitus_abs(_habitus_whole(b))
        while b and (a > 9223372036854775807 or b > 9223372036854775807):
            a, b = b, a % b
        if b:
            a = _habitus_math.gcd(a, b)
    return a


def _habitus_math_lcm(*integers: Any) -> Any:
    a = 1
    for b in integers:
        b = _habitus_abs(_habitus_whole(b))
        a = a // _habitus_math_gcd(a, b) * b if b else 0
    return a


def _habitus_math_perm(n: Any, k: Any = None, /) -> Any:
    n = _habitus_whole(n)
    k = n if k is None else _habitus_whole(k)
    if n < 0 or k < 0:
        raise ValueError("not defined for negative values")
    if k > n:
        return 0
    product = 1
    for i in _habitus_range(k):
        product *= n - i
    return product


def _habitus_math_factorial(n: Any, /) -> Any:
    return _habitus_math_perm(n)


def _habitus_math_comb(n: Any, k: Any, /) -> Any:
    n, k = _habitus_whole(n), _habitus_whole(k)
    if k <= n < 2 * k:
        k = n - k
    ordered = _habitus_math_perm(n, k)
    return ordered // _habitus_math_perm(k) if ordered else 0


def _habitus_math_prod(iterable: Any, /, *, start: Any = 1) -> Any:
    for factor in iterable:
        start = start * factor
    return start
