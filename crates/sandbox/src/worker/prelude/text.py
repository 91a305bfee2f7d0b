# CPython's handling of text, where monty's differs. rewrite.rs sends `owner.name(...)` to
# `_habitus_method_name(owner, ...)`, whatever the owner is, so each of these passes others on.
from typing import Any

from arithmetic import _habitus_int, _habitus_isinstance, _habitus_len, _habitus_range, _habitus_str


import datetime as _habitus_datetime


import re as _habitus_re


_habitus_type = type


# monty puts the odd space on the right for every width.
def _habitus_method_center(owner: Any, /, *args: Any, **kwargs: Any) -> Any:
    text = owner.center(*args, **kwargs)
    if _habitus_isinstance(owner, _habitus_str):
        margin = _habitus_len(text) - _habitus_len(owner)
        if margin % 2 and _habitus_len(text) % 2:
            return text[-1] + text[:-1]
    return text


def _habitus_matches(pattern: Any, string: str, count: int, flags: int) -> list[Any]:
    if _habitus_isinstance(pattern, _habitus_str):
        pattern = _habitus_re.compile(pattern, flags)
    # monty skips an empty match that follows another match, and CPython does not.
    matches = [match for match in pattern.finditer(string)]
    if pattern.fullmatch("") and [match for match in matches if match.group()]:
        raise BaseException("a pattern that also matches empty text is not supported here")
    return matches[: 0 if count < 0 else count] if count else matches


# monty drops what the groups captured.
def _habitus_re_split(pattern: Any, string: str, maxsplit: int = 0, flags: int = 0) -> list[Any]:
    parts, end = [], 0
    for match in _habitus_matches(pattern, string, maxsplit, flags):
        parts += [string[end : match.start()], *match.groups()]
        end = match.end()
    return parts + [string[end:]]


def _habitus_expand(template: str, match: Any) -> Any:
    text = ""
    pieces = _habitus_re_split(r"(?s)\\(g<\w+>|[1-9][0-9]?|.)", template)
    for i in _habitus_range(1, _habitus_len(pieces), 2):
        escape = pieces[i]
        group = escape[2:-1] if escape.startswith("g<") else escape if escape[0] in "123456789" else None
        if group is not None:
            escape = match.group(_habitus_int(group) if group.isdigit() else group) or ""
        elif escape in "nrt\\":
            escape = "\n\r\t\\"["nrt\\".index(escape)]
        elif escape.isalnum():
            raise BaseException(f"the escape \\{escape} is not supported in a replacement")
        else:
            escape = "\\" + escape
        text += pieces[i - 1] + escape
    return text + pieces[-1]


# monty misreads `\1x` and `\n` in the replacement, and takes no function there.
def _habitus_re_sub(pattern: Any, repl: Any, string: str, count: int = 0, flags: int = 0) -> str:
    text, end = "", 0
    for match in _habitus_matches(pattern, string, count, flags):
        text += string[end : match.start()]
        if _habitus_isinstance(repl, _habitus_str):
            text += _habitus_expand(repl, match) if "\\" in repl else repl
        else:
            text += repl(match)
        end = match.end()
    return text + string[end:]


def _habitus_method_split(owner: Any, /, *args: Any, **kwargs: Any) -> Any:
    if _habitus_type(owner) is _habitus_type(_habitus_re):
        return _habitus_re_split(*args, **kwargs)
    if _habitus_isinstance(owner, _habitus_re.Pattern):
        return _habitus_re_split(owner, *args, **kwargs)
    return owner.split(*args, **kwargs)


def _habitus_method_sub(owner: Any, /, *args: Any, **kwargs: Any) -> Any:
    if _habitus_type(owner) is _habitus_type(_habitus_re):
        return _habitus_re_sub(*args, **kwargs)
    if _habitus_isinstance(owner, _habitus_re.Pattern):
        return _habitus_re_sub(owner, *args, **kwargs)
    return owner.sub(*args, **kwargs)


_habitus_months = "january february march april may june july august september october november december".split()


_habitus_time_fields = {
    "Y": "[0-9]{4}",
    "y": "[0-9]{2}",
    "m": "1[0-2]|0?[1-9]",
    "d": "3[01]|[12][0-9]|[0 ]?[1-9]",
    "H": "2[0-3]|[01]?[0-9]",
    "I": "1[0-2]|0?[1-9]",
    "M": "[0-5]?[0-9]",
    "S": "6[01]|[0-5]?[0-9]",
    "f": "[0-9]{1,6}",
    "p": "am|pm",
    "B": "|".join(_habitus_months),
    "b": "|".join([month[:3] for month in _habitus_months]),
    "A": "monday|tuesday|wednesday|thursday|friday|saturday|sunday",
    "a": "mon|tue|wed|thu|fri|sat|sun",
}


# monty takes "24" for the year 24, drops an hour that has no minutes, and needs a date.
def _habitus_method_strptime(owner: Any, /, *args: Any) -> Any:
    if owner is not _habitus_datetime.datetime:
        return owner.strptime(*args)
    text, layout = args
    pattern, letters = "", []
    for piece in _habitus_re.findall(r"%.|\s+|.", layout):
        if piece[0] != "%" or piece == "%%":
            pattern += r"\s+" if piece.isspace() else _habitus_re.escape(piece[0])
        elif piece[1:] in _habitus_time_fields and piece[1] not in letters:
            pattern += f"({_habitus_time_fields[piece[1]]})"
            letters.append(piece[1])
        else:
            # Not a ValueError, which code catches in order to try another format.
            raise BaseException(f"strptime does not support {piece} here")
    match = _habitus_re.match(pattern, text, _habitus_re.IGNORECASE)
    if not match or match.end() != _habitus_len(text):
        raise ValueError(f"time data {text!r} does not match format {layout!r}")
    fields: Any = {"Y": 1900, "m": 1, "d": 1, "H": 0, "M": 0, "S": 0, "f": 0}
    found = {letters[i]: match.group(i + 1).lower() for i in _habitus_range(_habitus_len(letters))}
    for letter, value in found.items():
        if letter in "bB":
            fields["m"] = 1 + _habitus_time_fields[letter].split("|").index(value)
        elif letter == "y":
            fields["Y"] = 1969 + (_habitus_int(value) - 69) % 100
        elif letter == "I":
            fields["H"] = _habitus_int(value) % 12 + (12 if found.get("p") == "pm" else 0)
        elif letter in fields:
            fields[letter] = _habitus_int(value.ljust(6, "0") if letter == "f" else value)
    return owner(*fields.values())
