import datetime
import math


def round_up(x: float) -> int:
    return math.ceil(x - 1e-9)


def round_down(x: float) -> int:
    return math.floor(x + 1e-9)


def round_half_up(x: float) -> int:
    return math.floor(x + 0.5 + 1e-9)


def combinations(n: int, k: int) -> int:
    ways = 1
    for step in range(min(k, n - k)):
        ways = ways * (n - step) // (step + 1)
    return ways


def permutations(n: int, k: int) -> int:
    ways = 1
    for step in range(k):
        ways *= n - step
    return ways


def smallest_factor(n: int) -> int:
    factor = 2
    while factor * factor <= n:
        if n % factor == 0:
            return factor
        factor += 1 + factor % 2
    return n


def is_prime(n: int) -> bool:
    return n > 1 and smallest_factor(n) == n


def next_prime(n: int) -> int:
    n += 1
    while not is_prime(n):
        n += 1
    return n


def totient(n: int) -> int:
    count = n
    while n > 1:
        prime = smallest_factor(n)
        count = count // prime * (prime - 1)
        while n % prime == 0:
            n //= prime
    return count


def divisor_count(n: int) -> int:
    count = 0
    for low in range(1, math.isqrt(n) + 1):
        if n % low == 0:
            count += 1 if low * low == n else 2
    return count


def divisor_sum(n: int) -> int:
    total = 0
    for low in range(1, math.isqrt(n) + 1):
        if n % low == 0:
            total += low if low * low == n else low + n // low
    return total


def prime_factors(n: int) -> list[int]:
    factors = []
    while n > 1:
        factors.append(smallest_factor(n))
        n //= factors[-1]
    return factors


def divisors(n: int) -> list[int]:
    lows = [low for low in range(1, math.isqrt(n) + 1) if n % low == 0]
    return lows + [n // low for low in lows[::-1] if low * low != n]


def fibonacci(n: int) -> int:
    a, b = 0, 1
    for _ in range(n):
        a, b = b, a + b
    return a


def digit_sum(n: int) -> int:
    total = 0
    while n > 0:
        total += n % 10
        n //= 10
    return total


def in_base(n: int, base: int) -> str:
    last = "0123456789abcdefghijklmnopqrstuvwxyz"[n % base]
    return last if n < base else in_base(n // base, base) + last


def roman(n: int) -> str:
    values = [1000, 900, 500, 400, 100, 90, 50, 40, 10, 9, 5, 4, 1]
    names = ["M", "CM", "D", "CD", "C", "XC", "L", "XL", "X", "IX", "V", "IV", "I"]
    numeral = ""
    for value, letters in zip(values, names):
        numeral += letters * (n // value)
        n %= value
    return numeral


def unique(items: list[object]) -> list[object]:
    return [item for at, item in enumerate(items) if item not in items[:at]]


def product(items: list[float]) -> float:
    result: float = 1
    for item in items:
        result *= item
    return result


def median(items: list[float]) -> float:
    ranked = sorted(items)
    return (ranked[len(ranked) // 2] + ranked[(len(ranked) - 1) // 2]) / 2


def is_leap_year(year: int) -> bool:
    return year % 4 == 0 and (year % 100 != 0 or year % 400 == 0)


def weekday_name(date: datetime.date) -> str:
    names = "Monday Tuesday Wednesday Thursday Friday Saturday Sunday"
    return names.split()[date.weekday()]


def month_name(date: datetime.date) -> str:
    names = "January February March April May June July"
    names += " August September October November December"
    return names.split()[date.month - 1]


def day_of_year(date: datetime.date) -> int:
    return (date - datetime.date(date.year, 1, 1)).days + 1


def iso_week(date: datetime.date) -> int:
    thursday = add_days(date, 3 - date.weekday())
    return (day_of_year(thursday) - 1) // 7 + 1


def add_days(date: datetime.date, days: int) -> datetime.date:
    return date + datetime.timedelta(days=days)


def end_of_month(date: datetime.date) -> datetime.date:
    later = add_days(date, 32 - date.day)
    return add_days(later, -later.day)


def add_months(date: datetime.date, months: int) -> datetime.date:
    year, month = divmod(date.year * 12 + date.month - 1 + months, 12)
    last = end_of_month(datetime.date(year, month + 1, 1))
    return datetime.date(year, month + 1, min(date.day, last.day))


def add_workdays(date: datetime.date, count: int) -> datetime.date:
    left = abs(count)
    while left > 0:
        date = add_days(date, 1 if count > 0 else -1)
        if date.weekday() < 5:
            left -= 1
    return date


def months_between(start: datetime.date, end: datetime.date) -> int:
    months = (end.year - start.year) * 12 + end.month - start.month
    return months - 1 if end.day < start.day else months


def workdays_between(start: datetime.date, end: datetime.date) -> int:
    first = start.weekday()
    return len([day for day in range((end - start).days) if (first + day) % 7 < 5])
