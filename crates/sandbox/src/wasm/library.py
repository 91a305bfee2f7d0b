"""What WebAssembly has no instruction for, written in the compiled subset itself.

So overflow traps here as anywhere, and a failed `assert` leaves the case to the sandbox.
"""

import math


def gcd(a: int, b: int) -> int:
    while b:
        a, b = b, a % b
    return abs(a)


def lcm(a: int, b: int) -> int:
    return abs(a // gcd(a, b) * b) if b else 0


def isqrt(n: int) -> int:
    root = int(math.sqrt(n))
    while root * root > n:
        root -= 1
    while n - root * root > 2 * root:
        root += 1
    return root


def perm(n: int, k: int) -> int:
    assert n >= 0 and k >= 0
    if k > n:
        return 0
    product = 1
    for i in range(k):
        product *= n - i
    return product


def comb(n: int, k: int) -> int:
    assert n >= 0 and k >= 0
    if k > n:
        return 0
    count = 1
    for i in range(min(k, n - k)):
        # Dividing first keeps every step within the size of the result.
        common = gcd(count, i + 1)
        count = count // common * ((n - i) // ((i + 1) // common))
    return count


def int_power(base: int, exponent: int) -> int:
    assert exponent >= 0
    result = 1
    while True:
        if exponent % 2:
            result *= base
        exponent //= 2
        if not exponent:
            return result
        base *= base


def modular_sum(a: int, b: int, modulus: int) -> int:
    return a - (modulus - b) if a >= modulus - b else a + b


def modular_product(a: int, b: int, modulus: int) -> int:
    if modulus <= 3_000_000_000:
        return a * b % modulus
    product = 0
    while b:
        if b % 2:
            product = modular_sum(product, a, modulus)
        a = modular_sum(a, a, modulus)
        b //= 2
    return product


def modular_power(base: int, exponent: int, modulus: int) -> int:
    assert exponent >= 0 and modulus > 0
    base %= modulus
    result = 1 % modulus
    while exponent:
        if exponent % 2:
            result = modular_product(result, base, modulus)
        base = modular_product(base, base, modulus)
        exponent //= 2
    return result


def fmod(a: float, b: float) -> float:
    """Long division in binary, in which every subtraction is exact."""
    rest, divisor = abs(a), abs(b)
    assert rest < 1e308 and 0.0 < divisor < 1e308
    step = divisor
    while step * 2.0 <= rest:
        step *= 2.0
    while step >= divisor:
        if rest >= step:
            rest -= step
        step *= 0.5
    return -rest if a < 0.0 else rest


def float_modulo(a: float, b: float) -> float:
    rest = fmod(a, b)
    if not rest:
        return 0.0 * b
    return rest + b if (b < 0.0) != (rest < 0.0) else rest


def float_floor_divide(a: float, b: float) -> float:
    rest = fmod(a, b)
    quotient = (a - rest) / b
    if rest and (b < 0.0) != (rest < 0.0):
        quotient -= 1.0
    if not quotient:
        return 0.0 * (a / b)
    floor = float(math.floor(quotient))
    return floor + 1.0 if quotient - floor > 0.5 else floor


def product_error(a: float, b: float) -> float:
    """What rounding took from `a * b`, exactly: each factor is split into halves of 26 bits."""
    a_scaled, b_scaled = a * 134217729.0, b * 134217729.0
    a_high, b_high = a_scaled - (a_scaled - a), b_scaled - (b_scaled - b)
    a_low, b_low = a - a_high, b - b_high
    return a_high * b_high - a * b + a_high * b_low + a_low * b_high + a_low * b_low


def round_int(number: int, digits: int) -> int:
    assert digits >= 0
    return +number


def round_float(number: float, digits: int) -> float:
    assert 0 <= digits <= 18
    unit = float(int_power(10, digits))
    scaled = number * unit
    assert abs(scaled) < 4e15
    units = float(round(scaled))
    # Scaling may have made a tie of what was not one.
    if abs(scaled - units) == 0.5:
        error = product_error(number, unit)
        if error:
            units = scaled + 0.5 if error > 0.0 else scaled - 0.5
    return units / unit if units else 0.0 * number


def wide_product(a: float, a_low: float, b: float, b_low: float) -> tuple[float, float]:
    """Multiplies numbers of twice the precision, each the sum of two floats."""
    high = a * b
    assert 1e-100 < abs(high) < 1e100
    low = product_error(a, b) + (a * b_low + a_low * b)
    total = high + low
    return total, low - (total - high)


def float_power(base: float, exponent: float) -> float:
    """CPython calls the C library's `pow`, which may round either way when it is close to a tie.

    So this works at twice the precision, and gives up within a 30th of the last place of a tie.
    """
    if not base:
        assert exponent > 0.0
        return base if exponent == 1.0 + 2.0 * math.floor(exponent * 0.5) else 0.0
    assert 1e-100 < abs(base) < 1e100
    if exponent == 0.5:
        high = math.sqrt(base)
        low = (base - high * high - product_error(high, high)) / (2.0 * high)
    else:
        count = abs(int(exponent))
        assert count == abs(exponent) and count <= 1_000_000
        base_low = 0.0
        if exponent < 0.0:
            inverse = 1.0 / base
            base, base_low = inverse, (1.0 - inverse * base - product_error(inverse, base)) / base
        high, low = 1.0, 0.0
        while count:
            if count % 2:
                high, low = wide_product(high, low, base, base_low)
            count //= 2
            if count:
                base, base_low = wide_product(base, base_low, base, base_low)
    assert high + low * 1.072 == high
    return high
