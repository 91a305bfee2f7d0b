"""Three agents for the final figures. Do not read this file while you tune."""

from random import Random

from harness.chat import Json
from loops.steps import (
    Agent,
    Call,
    Events,
    Kind,
    Step,
    System,
    Tool,
    call,
    code,
    day,
    digits,
    free,
    lines,
    person,
    prose,
    report,
    says,
)

HEX = "0123456789abcdef"

PAYABLES_PROMPT = """You help the accounts payable team of Norrland Tools AB (ledger NT-01).
For an invoice, fetch it and then its vendor and purchase order together. Invoices over 10000 need
sign-off, so fetch their approvals. Invoices of earlier years are in the archive. If a tool is rate
limited, call it once more. Schedule a payment only when you are told to."""
PAYABLES_TOOLS = (
    Tool("fetchInvoice", "Fetch an invoice.", {"ledger": "string", "invoiceNo": "string"}),
    Tool("fetchArchived", "Fetch an archived invoice.", {"invoiceNo": "string"}),
    Tool("fetchVendor", "Fetch a vendor.", {"vendorId": "integer"}),
    Tool("fetchPurchaseOrder", "Fetch a purchase order.", {"poNumber": "string"}),
    Tool("fetchApprovals", "Fetch the sign-offs on a document.", {"documentId": "string"}),
    Tool("vendorByContact", "Find a vendor by a contact's address.", {"address": "string"}),
    Tool("unpaidInvoices", "List a vendor's unpaid invoices.", {"vendorId": "integer"}),
    Tool("runQuery", "Run a read-only SQL query.", {"sql": "string"}),
    Tool("schedulePayment", "Pay an invoice.", {"documentId": "string"}, reads=False),
)


def _ok(data: object) -> Json:
    return {"ok": True, "data": data}


def _failed(reason: str) -> Json:
    return {"ok": False, "data": None, "reason": reason}


def _invoice(rng: Random, number: str, vendor: int) -> Json:
    gross = rng.randint(10_050, 60_000) if rng.random() < 0.4 else rng.randint(80, 9_950)
    header = {"invoiceNo": number, "documentId": code(rng, 16, HEX), "dueDate": day(rng)}
    references = {"vendorId": vendor, "poNumber": f"PO/{digits(rng, 6)}"}
    return {"header": header, "refs": references, "amounts": {"gross": gross, "vat": gross // 5}}


def _vendor_name(rng: Random) -> str:
    return f"{person(rng, '')[0].split()[1]} {rng.choice(('Steel', 'Freight', 'GmbH', '& Sons'))}"


def _check_invoice(rng: Random, number: str, kind: Kind) -> Events:
    vendor = int(digits(rng, 5))
    invoice, arguments = _invoice(rng, number, vendor), {"ledger": "NT-01", "invoiceNo": number}
    if (draw := rng.random()) < 0.1:
        yield call(kind, "fetchInvoice", arguments, _failed("RATE_LIMITED"))
        yield call("error", "fetchInvoice", arguments, _ok(invoice))
    elif draw < 0.24:
        yield call(kind, "fetchInvoice", arguments, _failed("NOT_FOUND"))
        paid_on = day(rng).replace("2025", "2023")
        found = _failed("NOT_FOUND") if draw < 0.14 else _ok({"paidOn": paid_on})
        yield call("error", "fetchArchived", {"invoiceNo": number}, found)
        archived = f"Invoice {number} is archived. It was paid on {paid_on}."
        yield report(archived if found["ok"] else f"There is no invoice {number}.")
        return
    else:
        yield call(kind, "fetchInvoice", arguments, _ok(invoice))
    name, order, gross = _vendor_name(rng), invoice["refs"]["poNumber"], invoice["amounts"]["gross"]
    ordered = _ok({"poNumber": order, "buyer": person(rng, "")[0]})
    both = [
        Call("fetchVendor", {"vendorId": vendor}, _ok({"legalName": name, "termsDays": 30})),
        Call("fetchPurchaseOrder", {"poNumber": order}, ordered),
    ]
    yield Step("parallel", both)
    document = {"documentId": invoice["header"]["documentId"]}
    if gross > 10_000:
        signed = [{"by": person(rng, "")[0], "on": day(rng)} for _ in range(rng.randint(0, 2))]
        yield call("branch", "fetchApprovals", document, _ok(signed))
        yield prose(rng, f"{name} asks for {gross} SEK", f"there are {len(signed)} sign-offs")
        return
    due = invoice["header"]["dueDate"]
    yield report(f"Invoice {number} from {name} is for {gross} SEK and is due on {due}.")
    if rng.random() < 0.25:
        yield says(rng, "Pay it.", "Fine, put it in the next run.", "schedule that one")
        yield call("change", "schedulePayment", document, _ok({"runDate": day(rng)}))
        yield prose(rng, f"{number} is in the next payment run")


def _vendor_balance(rng: Random) -> Events:
    who, address = person(rng, "supplier.example", "ab.example")
    yield says(
        rng,
        f"{address} is chasing us for payment. What do we owe them?",
        f"Got a reminder from {who} <{address}>, what's outstanding?",
        f"open items for the vendor behind {address}",
        f"Do we have unpaid bills with {address}?",
    )
    vendor, name = int(digits(rng, 5)), _vendor_name(rng)
    found = _ok({"vendorId": vendor, "legalName": name})
    yield call("first", "vendorByContact", {"address": address}, found)
    numbers = [f"INV-2025-{digits(rng, 5)}" for _ in range(rng.choice((0, 1, 2, 3, 3, 5)))]
    yield call("look-up", "unpaidInvoices", {"vendorId": vendor}, _ok(numbers))
    if not numbers:
        yield report(f"We owe {name} nothing.")
        return
    calls = [
        Call("fetchInvoice", {"ledger": "NT-01", "invoiceNo": n}, _ok(_invoice(rng, n, vendor)))
        for n in numbers
    ]
    yield Step("loop", calls)
    yield prose(rng, f"{len(numbers)} invoices from {name} are unpaid")


def _payables(rng: Random) -> Events:
    yield System(PAYABLES_PROMPT)
    draw, number = rng.random(), f"INV-2025-{digits(rng, 5)}"
    if draw < 0.3:
        yield from _vendor_balance(rng)
    elif draw < 0.9:
        yield says(
            rng,
            f"Can you check {number}?",
            f"Is invoice {number} ready to be paid?",
            f"{number} came in {rng.randint(2, 30)} days ago, where does it stand",
            f"Pull up {number} for me.",
            f"{person(rng, '')[0]} asked about invoice no. {number}.",
            f"re: {number} - ok to release?",
        )
        yield from _check_invoice(rng, number, "first")
        if rng.random() < 0.2:
            other = f"INV-2025-{digits(rng, 5)}"
            yield says(rng, f"Next: {other}", f"Same for {other}.", f"Now do {other} please.")
            yield from _check_invoice(rng, other, "follow-up")
    else:
        topic = rng.choice(("freight", "steel", "software", "travel", "packaging"))
        yield says(rng, f"How much went on {topic} this year?", f"Total spend on {topic}?")
        total = rng.randint(5_000, 900_000)
        queries = (
            f"SELECT SUM(gross) FROM invoices WHERE category = '{topic}'",
            f"select sum(gross) as total from invoices where category like '%{topic}%'",
            f"SELECT category, SUM(gross) FROM invoices GROUP BY 1 HAVING category = '{topic}'",
        )
        yield free(rng, [Call("runQuery", {"sql": sql}, _ok([[total]])) for sql in queries])
        yield prose(rng, f"{topic} came to {total} SEK")


REVIEW_PROMPT = """You are a bot that explains the state of pull requests.
You are installed in the repository {repo}.
Read the pull request. If it is open and not a draft, read the checks of its head commit. Read the
log of each failed job, one at a time, and only the last 50 lines. If all checks pass, read the
reviews. A 502 is usually transient: retry once. Merge only on an explicit request."""
REVIEW_TOOLS = (
    Tool("pulls_get", "Get a pull request.", {"repo": "string", "number": "integer"}),
    Tool("checks_for_ref", "Get a commit's checks.", {"repo": "string", "ref": "string"}),
    Tool("job_log", "Get the end of a job's log.", {"job_id": "integer", "tail": "integer"}),
    Tool("pulls_reviews", "List the reviews.", {"repo": "string", "number": "integer"}),
    Tool("users_get", "Get a user's profile.", {"login": "string"}),
    Tool("code_search", "Search the code.", {"q": "string"}),
    Tool("pulls_merge", "Merge.", {"repo": "string", "number": "integer"}, reads=False),
)
FAILURES = ("AssertionError in test_", "cannot find module ", "lint: unused import in ")
MODULES = ("parser", "router", "session", "upload", "tokens", "queue")


def _review(rng: Random) -> Events:
    repo = rng.choice(("kestrel/web", "kestrel/api", "kestrel/mobile"))
    yield System(REVIEW_PROMPT.format(repo=repo))
    number = rng.randint(100, 9999)
    yield says(
        rng,
        f"Why can't I merge #{number}?",
        f"what's blocking PR {number}",
        f"Is https://git.example/{repo}/pull/{number} good to go?",
        f"Status of pull request {number}, please.",
        f"I pushed {rng.randint(2, 5)} more commits to #{number}, is CI green now?",
        f"@bot check #{number}",
    )
    yield from _pull(rng, repo, number, "first")
    if rng.random() < 0.15:
        other = rng.randint(100, 9999)
        yield says(rng, f"and #{other}?", f"How about PR {other}?", f"Check {other} too.")
        yield from _pull(rng, repo, other, "follow-up")


def _pull(rng: Random, repo: str, number: int, kind: Kind) -> Events:
    which: Json = {"repo": repo, "number": number}
    if rng.random() < 0.05:
        yield call(kind, "pulls_get", which, "HTTP 404: Not Found")
        yield report(f"#{number} does not exist in {repo}.")
        return
    sha, login = code(rng, 40, HEX), person(rng, "")[1].removesuffix("@").replace(".", "-")
    state, merged = "open" if rng.random() < 0.88 else "merged", day(rng)
    draft = state == "open" and rng.random() < 0.15
    pull = {"number": number, "state": state, "draft": draft, "user": {"login": login}}
    pull |= {"head": {"sha": sha}, "base": {"sha": code(rng, 40, HEX), "ref": "main"}}
    yield call(kind, "pulls_get", which, pull | {"merged_at": None if state == "open" else merged})
    if state == "merged":
        yield report(f"#{number} was merged on {merged}.")
    elif draft:
        name = person(rng, "")[0]
        yield call("branch", "users_get", {"login": login}, {"login": login, "name": name})
        yield report(f"#{number} is still a draft by {name}.")
    else:
        yield from _checks(rng, which, sha)


def _checks(rng: Random, which: Json, sha: str) -> Events:
    jobs = [int(digits(rng, 9)) for _ in range(rng.choice((0, 0, 0, 1, 1, 2, 3, 4)))]
    failed = [{"id": job, "name": f"test ({rng.choice(MODULES)})"} for job in jobs]
    checks = {"total_count": rng.randint(5, 14), "failed_jobs": failed}
    arguments = {"repo": which["repo"], "ref": sha}
    if rng.random() < 0.15:
        yield call("branch", "checks_for_ref", arguments, "HTTP 502: Bad Gateway")
        yield call("error", "checks_for_ref", arguments, checks)
    else:
        yield call("branch", "checks_for_ref", arguments, checks)
    module = rng.choice(MODULES)
    for job in jobs:
        log = f"$ make test\n{rng.choice(FAILURES)}{module}\nexit code {rng.randint(1, 2)}"
        yield call("loop", "job_log", {"job_id": job, "tail": 50}, log)
    if jobs:
        yield prose(rng, f"{len(jobs)} jobs fail", f"the trouble is in {module}")
        if rng.random() < 0.25:
            yield says(rng, "Where is that code?", "Find me the place where it breaks.")
            queries = (f"{module} path:src", f"def test_{module}", f"import {module}")
            found = [{"path": f"src/{module}.py"}]
            yield free(rng, [Call("code_search", {"q": q}, found) for q in queries])
            yield prose(rng, f"the code is in src/{module}.py")
        return
    reviews = [{"id": int(digits(rng, 7)), "state": "APPROVED"} for _ in range(rng.randint(0, 2))]
    yield call("branch", "pulls_reviews", which, reviews)
    if not reviews:
        yield report(f"All checks pass, but #{which['number']} has no review yet.")
        return
    yield report(f"#{which['number']} is approved and all checks pass.")
    if rng.random() < 0.5:
        yield says(rng, "Merge it.", "ship it", "Great, please merge.")
        yield call("change", "pulls_merge", which, {"merged": True, "sha": code(rng, 40, HEX)})
        yield prose(rng, f"#{which['number']} is merged")


RENTAL_PROMPT = """You answer tenants of Harbour Lettings. Office code: HL-NORTH.
Identify the tenancy first. For rent, read the account, and the payment plan if it is in arrears.
For repairs, list the open work orders of the unit and read each one. If the live ledger is
offline, use last night's statement. Never book a visit before the tenant has agreed."""
RENTAL_TOOLS = (
    Tool("tenancy_lookup", "Find a tenancy.", {"office": "string", "reference": "string"}),
    Tool("rent_account", "Read the live ledger.", {"account_no": "string"}),
    Tool("rent_statement", "Read last night's statement.", {"account_no": "string"}),
    Tool("payment_plan", "Read a payment plan.", {"account_no": "string"}),
    Tool("work_orders", "List work orders.", {"unit": "string", "open_only": "boolean"}),
    Tool("work_order", "Read a work order.", {"order_ref": "string"}),
    Tool("building_notices", "Read a building's notices.", {"building": "string"}),
    Tool("bin_days", "Read the collection days.", {"postcode": "string"}),
    Tool("handbook", "Search the tenants' handbook.", {"question": "string"}),
    Tool("book_visit", "Book an inspection.", {"unit": "string"}, reads=False),
)
FAULTS = ("boiler", "kitchen tap", "front door lock", "extractor fan", "window", "shower")


def _rental(rng: Random) -> Events:
    yield System(RENTAL_PROMPT)
    reference, fault = f"T{digits(rng, 3)}-{code(rng, 4, 'ABCDEFGHJKMNPQ')}", rng.choice(FAULTS)
    topic = rng.choices(("rent", "repairs", "building"), (4, 4, 2))[0]
    wordings = {
        "rent": (
            f"What's my rent balance? Tenancy {reference}.",
            f"I paid {rng.randint(400, 1500)} last week, am I up to date? Ref {reference}",
            f"{reference}: do I owe any rent",
        ),
        "repairs": (
            f"When is someone coming to fix the {fault}? My reference is {reference}.",
            f"Any news on my repairs ({reference})?",
            f"Tenancy {reference}, the {fault} is still broken",
        ),
        "building": (
            f"I just moved in, ref {reference}. Any notices, and when are the bins?",
            f"What should I know about the building this week? {reference}",
        ),
    }
    yield says(rng, *wordings[topic])
    arguments = {"office": "HL-NORTH", "reference": reference}
    if rng.random() < 0.06:
        yield call("first", "tenancy_lookup", arguments, {"matches": []})
        yield report(f"I have no tenancy with the reference {reference}.")
        return
    account, unit, building = digits(rng, 8), f"U-{digits(rng, 5)}", f"B{digits(rng, 3)}"
    postcode = f"HB{rng.randint(1, 20)} {rng.randint(1, 9)}{code(rng, 2, 'ABDEFGH')}"
    home = {"unit": unit, "building": {"code": building, "postcode": postcode}}
    match = {"tenant": person(rng, "")[0], "account_no": account, "home": home}
    yield call("first", "tenancy_lookup", arguments, {"matches": [match]})
    if topic == "rent":
        yield from _rent(rng, account, "look-up")
    elif topic == "repairs":
        yield from _repairs(rng, unit)
    else:
        weekday = rng.choice(("Monday", "Tuesday", "Friday"))
        notices = rng.sample(("Lift service", "Fire drill", "Water off"), rng.randint(0, 2))
        bins = Call("bin_days", {"postcode": postcode}, {"general": weekday})
        yield Step("parallel", [Call("building_notices", {"building": building}, notices), bins])
        yield prose(rng, f"bins go out on {weekday}", f"there are {len(notices)} notices")
    if (draw := rng.random()) < 0.2 and topic != "rent":
        yield says(rng, "And is my rent up to date?", "What's my balance, while I'm here?")
        yield from _rent(rng, account, "follow-up")
    elif draw > 0.88:
        thing = rng.choice(("a cat", "a lodger", "a satellite dish", "a barbecue"))
        yield says(rng, f"Am I allowed {thing}?", f"One more thing, can I have {thing}?")
        questions = (f"is {thing} allowed", f"rules on {thing}", f"permission for {thing}")
        yield free(rng, [Call("handbook", {"question": q}, "Ask in writing.") for q in questions])
        yield prose(rng, f"{thing} needs written consent")


def _rent(rng: Random, account: str, kind: Kind) -> Events:
    behind, which, due = rng.random() < 0.4, {"account_no": account}, day(rng)
    owed = rng.randint(50, 2400) if behind else 0
    ledger = lines(Standing="ARREARS" if behind else "CLEAR", Owed=owed, NextDue=due)
    if rng.random() < 0.2:
        yield call(kind, "rent_account", which, "The ledger is offline for maintenance.")
        yield call("error", "rent_statement", which, ledger)
    else:
        yield call(kind, "rent_account", which, ledger)
    if not behind:
        yield report(f"You are up to date. Your next payment is due on {due}.")
        return
    monthly = rng.randint(20, 200)
    yield call("branch", "payment_plan", which, lines(Monthly=monthly, Review=day(rng)))
    yield report(f"You owe £{owed}, and your plan is £{monthly} a month.")


def _repairs(rng: Random, unit: str) -> Events:
    orders = [f"WO{digits(rng, 7)}" for _ in range(rng.choice((0, 1, 1, 2, 3, 4)))]
    listed = [{"order_ref": order, "raised": day(rng)} for order in orders]
    yield call("look-up", "work_orders", {"unit": unit, "open_only": True}, listed)
    facts = []
    for order in orders:
        fault, visit = rng.choice(FAULTS), day(rng)
        facts.append(f"the {fault} is booked for {visit}")
        yield call("loop", "work_order", {"order_ref": order}, {"job": fault, "visit": visit})
    if orders:
        yield prose(rng, *facts)
        return
    yield report("No repair is open for your home. Shall I book an inspection?")
    if rng.random() < 0.7:
        yield says(rng, "Yes, do.", "ok", "Please book one.")
        yield call("change", "book_visit", {"unit": unit}, {"visit": (visit := day(rng))})
        yield prose(rng, f"an inspector will come on {visit}")


AGENTS = (
    Agent("frozen-1", PAYABLES_TOOLS, _payables, annotates_beside=True),
    Agent("frozen-2", REVIEW_TOOLS, _review),
    Agent("frozen-3", RENTAL_TOOLS, _rental),
)
