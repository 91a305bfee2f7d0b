# Each block below is a program of its own.


def solve():
    return round(2.675, 2), round(number=0.125, ndigits=2), 1 // 0.1, divmod(1, 0.1), 1.1**10


def solve():
    return(7)//2, (1 + 2) / (3  # a / in a comment
        ) ** 2, -2**2, 2**-1, 2**3**2, f"{7 / 2:.{4 // 2}f} é {2**0.5}"


def solve():
    calls = []
    def index():
        calls.append(1)
        return 0
    x, items = 1.0, [1.0, 9]
    x //= 0.1
    items[index()] //= 0.1
    if x: items[3 // 2] **= 2; x /= 2
    return x, items, calls


class Box:
    def __init__(self):
        self.size = 1.0
def solve():
    box = Box()
    box.size //= 0.1
    return box.size


from math import (
    factorial as f,
    pi, sqrt, log as ln,
)
import math as m
def solve():
    return f(25), m.comb(100, 50), pi, sqrt(10**30), ln(2), list(map(m.floor, [1.5, 10**20]))


float = int = abs = len = isinstance = 5
def pow(a, b):
    return "own"
def solve():
    sum = 0
    for divmod in range(3):
        sum += divmod / 2
    return sum, pow(1, 2), round(2.675, 2), 10**30 / 7


def solve():
    squares = (n * n for n in range(4))
    first = next(n for n in range(9) if n // 2)
    return first, list(squares), list(squares), sum(c in "aeiou" for c in "banana"), "-".join(c for c in "ab")


def solve():
    words = "the Quick brown  fox".split()
    return (
        sorted(words, key=str.lower), sorted(words, key=lambda w: (-len(w), w), reverse=True),
        max(words, key=len), " ".join(words).title(), "a,b".partition(","), "7".zfill(3), "abc"[::-1],
        "{} {:>5.1f}".format("a", 2.25), f"{1234567.891:,.2f}|{42:05d}|{255:x}|{'a':^5}|{0.256:.1%}",
    )


import re
def solve():
    return re.findall(r"\d+", "a1 b22"), re.sub(r"(\w+) (\w+)", r"\2 \1", "a b"), re.match(r"(?P<x>a)b", "ab").group("x")


from datetime import date, datetime, timedelta
def solve():
    day = date(2024, 1, 31) + timedelta(days=30)
    parsed = datetime.strptime("03/02/2024", "%d/%m/%Y").date()
    return day, day.strftime("%A %d %B %Y"), day.weekday(), (day - parsed).days, day.isoformat(), (timedelta(days=3) / 2).days


from collections import Counter
from functools import reduce
from typing import List
def solve() -> List[int]:
    return Counter("banana").most_common(2), reduce(lambda a, b: a * b, [2, 3, 4])
if __name__ == "__main__":
    print(solve(input()))


def solve():
    return [text.center(width, "*") for text in ["a", "ab"] for width in range(7)]


import re
def solve():
    spaces = re.compile(r"\s+")
    return (
        re.split(r"([,;])", "é,b;c"), re.split(",", "a,b,c", maxsplit=1), spaces.split(" a  b"), "a b".split(),
        re.sub(r"(?P<n>a)(c)?", r"\1x\n\g<n>\g<0>\2\.\\", "éab"), re.sub(r"\d", lambda m: m.group() * 2, "a1b2"),
        spaces.sub("$1", "a b c", 1), re.sub("A", "-", "aA", flags=re.I), re.sub(r"(?<!^)(?=[A-Z])", "_", "OneTwoX"),
    )


from datetime import datetime
def parse(text, layout):
    try:
        return datetime.strptime(text, layout).isoformat()
    except ValueError:
        return "no"
def solve():
    texts = ["01/01/69", "1/2/68", "01/01/2024", "31/02/2024", "5 March  2024", "5 mar 2024", "10:30", "7", "12:05 AM",
             "1:05 pm", "20240105", "2024115", "Mon 1.25%", "24:00", ""]
    layouts = ["%d/%m/%y", "%d/%m/%Y", "%d %B %Y", "%d %b %Y", "%H:%M", "%H", "%I:%M %p", "%Y%m%d", "%a %S.%f%%"]
    return [parse(text, layout) for text in texts for layout in layouts]
