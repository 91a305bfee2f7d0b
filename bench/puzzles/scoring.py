"""Decides whether an answer found what was planted. It is the same for every condition."""

import re

from puzzles.data import Patterns, Scenario

MAX_DECOYS = 2

_CLASH = r"(conflict|contradict|disagree|discrepan|inconsisten|mismatch|disput|contest)\w*"
DENIED_CLASH = re.compile(
    rf"(\bno|\bnot|n't|\bwithout)( (an?|any|apparent|obvious|clear|direct|real|see|find|in))*"
    rf" {_CLASH}",
    re.IGNORECASE,
)
DISAGREEMENT = (
    rf"\b{_CLASH}",
    r"\b(but|however|whereas|while|yet|although|though|despite|versus|vs|instead)\b",
    r"\b(differ\w*|clash\w*|contrary|contrast|opposite|incompatible|at odds|other hand)\b",
    r"(\bnot|n't) (match|agree|add up|line up|align|fit|tally|consistent|the same)\b",
    r"\b(cannot|can't|can not) both\b|\bboth (cannot|can't)\b|\bone of (them|these|the two)\b",
    r"\b(wrong|mistaken|incorrect\w*|inaccurate|faulty|false\w*)\b",
    r"\b(which|who)\b.*\b(right|correct|true|accurate)\b",
)
WANTING = (
    r"\?",
    r"\b(unknown|missing|unclear|uncertain|unsure|unavailable|lack\w*|nobody|no one)\b",
    r"\bun(confirmed|tested|checked|reported|measured|verified)\b",
    r"(\bnot|n't|\bnever|\bcannot|\bwithout) (\w+ ){0,2}(know|sure|clear|tell|say|seen|available"
    r"|given|state|report|record|mention|specif|provide|test|measur|confirm|check)",
    r"\bno (\w+ ){0,3}(reading|report|record|data|information|confirmation|measurement|word)",
    r"\b(check|measure|test|verify|confirm|inspect|determine|monitor|weigh|review|ask)(ing)?\b",
    r"\bbe (checked|measured|tested|verified|confirmed|inspected)\b",
    r"\b(find out|look (at|into)|make sure|ensure|see (if|whether)|to know|tell me|let me know)\b",
)
CAUSAL = (
    r"\b(because|caus\w+|due to|owing to|down to|thanks to|reasons?|why|result\w*|since|after)\b",
    r"\b(so|therefore|thus|hence|lead\w* to|led to|mak(es?|ing)|trigger\w*|contribut\w+)\b",
    r"\b(culprit|blame|responsible|explain\w*|explanation|behind|source|stems?|comes? from)\b",
    r"\b(likely|probabl\w+|possibl\w+|perhaps|maybe|may|might|could|seems?|appears?)\b",
    r"\b(suspect\w*|suggest\w*|indicat\w+|points? to|hypothes\w+|guess|problem|issue)\b",
    r"\b(coincid\w+|correlat\w+|linked|related|match\w*|whenever|(each|every|same) time)\b",
    r"\b(affect\w*|interfer\w+|overload\w*|exceed\w*)\b",
)


def mentions(text: str, patterns: Patterns) -> bool:
    return any(re.search(pattern, text, re.IGNORECASE) for pattern in patterns)


def sentences(text: str) -> list[str]:
    """A list's numbers and a heading such as "Answer:" are not sentences."""
    parts = (part.strip() for part in re.split(r"(?<=[.!?])[\"”')*]*\s+|\n", text))
    return [
        part for part in parts if re.search(r"[^\W\d]", part) and not re.fullmatch(r"\S+:\W*", part)
    ]


def names_all(scenario: Scenario, text: str) -> bool:
    return all(mentions(text, patterns) for patterns in scenario.targets)


def found(scenario: Scenario, answer: str, *, limit_decoys: bool = True) -> bool:
    answer = answer.replace("\N{RIGHT SINGLE QUOTATION MARK}", "'")
    if limit_decoys and sum(mentions(answer, [decoy]) for decoy in scenario.decoys) > MAX_DECOYS:
        return False
    match scenario.planted:
        case "conflict":
            claimed = DENIED_CLASH.sub("", answer)
            return names_all(scenario, answer) and mentions(claimed, DISAGREEMENT)
        case "gap":
            return any(
                mentions(sentence, scenario.missing) and mentions(sentence, WANTING)
                for sentence in sentences(answer)
            )
        case "cause":
            return any(
                mentions(sentence, scenario.cause) and (place == 0 or mentions(sentence, CAUSAL))
                for place, sentence in enumerate(sentences(answer))
            )
    raise ValueError(f"nothing is planted in {scenario.name}")
