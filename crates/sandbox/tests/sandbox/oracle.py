"""Runs the programs on stdin, and prints a JSON line for each: a `Value` or null per call."""

import datetime
import json
import math
import sys
import warnings


def decode(value):
    [(kind, content)] = value.items()
    if kind == "List":
        return [decode(item) for item in content]
    return datetime.date(**content) if kind == "Date" else content


def encode(value):
    if type(value) in (list, tuple):
        return {"List": [encode(item) for item in value]}
    if type(value) is datetime.date:
        return {"Date": {"year": value.year, "month": value.month, "day": value.day}}
    assert type(value) is not int or -(2**127) <= value < 2**127
    assert type(value) is not float or math.isfinite(value)
    return {{int: "Int", float: "Float", bool: "Bool", str: "Text"}[type(value)]: value}


def answer(solve, args):
    try:
        return encode(solve(*map(decode, args)))
    except Exception:
        return None


warnings.simplefilter("ignore")
for program in json.load(sys.stdin.buffer):
    names = {}
    exec(program["code"], names)
    print(json.dumps([answer(names["solve"], args) for args in program["calls"]]))
