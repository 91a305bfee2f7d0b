"""Three agents to tune on: a shop's support, an on-call assistant and an IT help desk."""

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

SHOP_PROMPT = """You are the support assistant of Fernhill Outdoor, an online shop.
Always look an order up before you say anything about it. Track orders that have shipped, and check
the stock of those on back order. If tracking times out, try once more. Only orders that are still
processing can be cancelled. Search the help centre for questions of policy. Be brief and kind."""
SHOP_TOOLS = (
    Tool("find_customer", "Find a customer by e-mail address.", {"email": "string"}),
    Tool("list_orders", "List a customer's orders.", {"customer_id": "string", "state": "string"}),
    Tool("get_order", "Get an order's details.", {"order_id": "string"}),
    Tool("track_parcel", "Track a parcel.", {"carrier": "string", "tracking_number": "string"}),
    Tool("get_stock", "Get the stock of a product.", {"sku": "string"}),
    Tool("search_help", "Search the help centre.", {"query": "string"}),
    Tool("cancel_order", "Cancel an order.", {"order_id": "string"}, reads=False),
)
PRODUCTS = ("rain jacket", "tent", "head torch", "sleeping bag", "stove", "backpack", "boots")
CITIES = ("Leeds", "Bristol", "Glasgow", "Cardiff", "Reading", "York", "Derby", "Belfast")


def _order(rng: Random, order_id: str) -> Json:
    status = rng.choices(("shipped", "processing", "delivered", "backordered"), (9, 4, 4, 3))[0]
    item = {"sku": f"SKU-{digits(rng, 5)}", "name": rng.choice(PRODUCTS), "quantity": 1}
    order: Json = {"id": order_id, "status": status, "placed_on": day(rng), "item": item}
    order |= {"total": {"amount": rng.randint(900, 40_000) / 100, "currency": "GBP"}}
    parcel = {"carrier": rng.choice(("dhl", "ups", "evri")), "tracking": f"TR{digits(rng, 10)}"}
    order["shipment"] = parcel if status in ("shipped", "delivered") else None
    return {"order": order | ({"delivered_on": day(rng)} if status == "delivered" else {})}


def _where_is(rng: Random, order_id: str, kind: Kind) -> Events:
    if rng.random() < 0.08:
        missing = {"error": {"code": "not_found", "message": f"No order {order_id}"}}
        yield call(kind, "get_order", {"order_id": order_id}, missing)
        yield report(f"I couldn't find order {order_id}. Could you check the number?")
        return
    result = _order(rng, order_id)
    order = result["order"]
    yield call(kind, "get_order", {"order_id": order_id}, result)
    if order["status"] == "shipped":
        yield from _track(rng, order)
    elif order["status"] == "backordered":
        stock = {"sku": order["item"]["sku"], "available": 0, "restock_on": day(rng)}
        yield call("branch", "get_stock", {"sku": stock["sku"]}, stock)
        name = order["item"]["name"]
        yield prose(rng, f"the {name} is sold out", f"more should come on {stock['restock_on']}")
    elif order["status"] == "delivered":
        yield report(f"Order {order_id} was delivered on {order['delivered_on']}.")
    else:
        yield report(f"Order {order_id} is being prepared and has not shipped yet.")
        if rng.random() < 0.5:
            yield says(rng, "Then cancel it please.", "Too slow, I'd like to cancel.", "cancel it")
            yield call("change", "cancel_order", {"order_id": order_id}, {"cancelled": True})
            yield prose(rng, f"order {order_id} is cancelled", "the refund takes a few days")


def _track(rng: Random, order: Json) -> Events:
    shipment = order["shipment"]
    arguments = {"carrier": shipment["carrier"], "tracking_number": shipment["tracking"]}
    timeout = {"error": {"code": "timeout", "message": "The carrier did not respond"}}
    kind: Kind = "branch"
    if rng.random() < 0.2:
        yield call(kind, "track_parcel", arguments, timeout)
        kind = "error"
        if rng.random() < 0.2:
            yield call(kind, "track_parcel", arguments, timeout)
            yield prose(rng, f"order {order['id']} has shipped", "tracking is down for now")
            return
    city, eta = rng.choice(CITIES), day(rng)
    yield call(kind, "track_parcel", arguments, {"last_scan": {"city": city}, "eta": eta})
    yield report(f"Your parcel was last scanned in {city} and should arrive on {eta}.")


def _open_orders(rng: Random) -> Events:
    name, email = person(rng, "example.com", "mail.example", "example.org")
    yield says(
        rng,
        f"What orders do I have open? My email is {email}.",
        f"I lost my order number, the account is under {email}",
        f"This is {name} ({email}). Can you list my open orders?",
        f"{email} - anything still on its way to me?",
        f"Could you check all orders for {email}?",
    )
    if rng.random() < 0.08:
        missing = {"error": {"code": "not_found", "message": "No such customer"}}
        yield call("first", "find_customer", {"email": email}, missing)
        yield report(f"I couldn't find an account for {email}.")
        return
    customer = {"id": f"cus_{code(rng, 10)}", "name": name, "email": email, "since": day(rng)}
    yield call("first", "find_customer", {"email": email}, {"customer": customer})
    ids = [f"FH-{digits(rng, 6)}" for _ in range(rng.choice((0, 1, 2, 2, 3, 3, 4, 6)))]
    listed = {"orders": [{"id": one, "placed_on": day(rng)} for one in ids], "count": len(ids)}
    yield call("look-up", "list_orders", {"customer_id": customer["id"], "state": "open"}, listed)
    facts = []
    for order_id in ids:
        result = _order(rng, order_id)
        while result["order"]["status"] == "delivered":
            result = _order(rng, order_id)
        facts.append(f"order {order_id} is {result['order']['status']}")
        yield call("loop", "get_order", {"order_id": order_id}, result)
    yield prose(rng, *facts) if ids else report("You have no open orders.")


def _shop(rng: Random) -> Events:
    yield System(SHOP_PROMPT)
    draw, order_id, product = rng.random(), f"FH-{digits(rng, 6)}", rng.choice(PRODUCTS)
    if draw < 0.35:
        yield from _open_orders(rng)
    elif draw < 0.88:
        yield says(
            rng,
            f"Where is my order {order_id}?",
            f"Any news on {order_id}? I ordered {rng.randint(2, 14)} days ago.",
            f"I'm still waiting for my {product}, order number {order_id}.",
            f"status of {order_id}",
            f"Has order #{order_id} shipped yet?",
            f"Can you tell me when {order_id} will get to {rng.choice(CITIES)}?",
            f"{order_id} hasn't turned up and I leave on Friday",
        )
        yield from _where_is(rng, order_id, "first")
        if rng.random() < 0.2:
            other = f"FH-{digits(rng, 6)}"
            yield says(rng, f"And {other}?", f"What about {other}?", f"I also have order {other}.")
            yield from _where_is(rng, other, "follow-up")
    else:
        # An order's number is no reason to look it up here.
        yield says(
            rng,
            f"Can I send back a {product} that I've used once?",
            f"How long is the warranty on a {product}?",
            f"No need to look up {order_id}, it came. What is your returns policy on a {product}?",
        )
        found = {"articles": [{"title": "Returns and warranty", "url": "/help/returns"}]}
        queries = (f"{product} returns", "returns and warranty policy", f"{product} policy")
        yield free(rng, [Call("search_help", {"query": query}, found) for query in queries])
        yield prose(rng, f"you can return the {product} within 30 days", "repairs are free")


ON_CALL_PROMPT = """You are the on-call assistant of the platform team.
Cluster: {cluster}
To check a service, get its record, then its metrics for the last 15 minutes and its alerts. If the
error rate is over 5%, list its pods and inspect those that are listed. If the metrics store is
unavailable, read the snapshot. Never restart anything unless you are asked to."""
ON_CALL_TOOLS = (
    Tool("get_service", "Get a service's record.", {"cluster": "string", "name": "string"}),
    Tool("get_metrics", "Get live metrics.", {"service_id": "string", "minutes": "integer"}),
    Tool("get_alerts", "List firing alerts.", {"service_id": "string"}),
    Tool("get_snapshot", "Get the latest stored metrics.", {"service_id": "string"}),
    Tool("list_unready_pods", "List unready pods.", {"namespace": "string", "app": "string"}),
    Tool("describe_pod", "Describe a pod.", {"namespace": "string", "pod": "string"}),
    Tool("get_on_call", "Say who is on call for a team.", {"team": "string"}),
    Tool("search_logs", "Search the logs.", {"query": "string"}),
    Tool("restart_service", "Restart all pods.", {"service_id": "string"}, reads=False),
)
AREAS = ("billing", "search", "auth", "cart", "media", "email", "ledger", "geo", "feed", "export")
ROLES = ("api", "worker", "gateway", "cache", "indexer", "scheduler", "proxy", "sync")


def _on_call(rng: Random) -> Events:
    cluster = rng.choice(("prod-eu-1", "prod-eu-1", "prod-us-2", "staging-1"))
    yield System(ON_CALL_PROMPT.format(cluster=cluster))
    name, paging = f"{rng.choice(AREAS)}-{rng.choice(ROLES)}", rng.random() < 0.2
    if paging:
        yield says(rng, f"Who is on call for {name}?", f"who do I page about {name}")
    else:
        yield says(
            rng,
            f"Is {name} healthy?",
            f"Check {name} for me.",
            f"Customers report 500s, can you look at {name}?",
            f"{name} feels slow since {rng.randint(6, 11)}:{rng.randint(10, 59)}",
            f"Got paged for {name} (INC-{digits(rng, 4)}), what's going on?",
            f"how is `{name}` doing after the deploy",
        )
    arguments = {"cluster": cluster, "name": name}
    if rng.random() < 0.06:
        yield call("first", "get_service", arguments, {"status": 404, "error": "unknown service"})
        yield report(f"There is no service called {name} in {cluster}.")
        return
    service_id, team = f"svc-{code(rng, 8)}", f"team-{code(rng, 4)}"
    namespace = f"{rng.choice(('core', 'edge', 'data', 'apps'))}-{rng.randint(1, 9)}"
    metadata = {"id": service_id, "name": name, "namespace": namespace, "labels": {"owner": team}}
    record = {"metadata": metadata, "spec": {"replicas": rng.randint(2, 12)}}
    yield call("first", "get_service", arguments, record)
    if paging:
        yield from _page(rng, team, "look-up")
        return
    yield from _health(rng, name, service_id, namespace)
    if (draw := rng.random()) < 0.15:
        yield says(rng, "Who's on call for it?", "Who owns this right now?", "who should I page")
        yield from _page(rng, team, "follow-up")
    elif draw < 0.27:
        yield says(rng, "Restart it.", "ok, bounce it", "Let's do a restart anyway.")
        yield call("change", "restart_service", {"service_id": service_id}, {"status": 202})
        yield prose(rng, f"{name} is restarting", "it should be back in a minute")
    elif draw < 0.39:
        yield says(rng, "Anything odd in the logs?", "Can you grep the logs?")
        hits = {"hits": rng.randint(0, 900)}
        queries = (f"app:{name} level:error", f"{name} exception", f"{name} AND (timeout OR 5xx)")
        yield free(rng, [Call("search_logs", {"query": query}, hits) for query in queries])
        yield prose(rng, f"{hits['hits']} lines match", "nothing else stands out")


def _page(rng: Random, team: str, kind: Kind) -> Events:
    who, email = person(rng, "corp.example")
    yield call(kind, "get_on_call", {"team": team}, {"primary": {"name": who, "email": email}})
    yield report(f"{who} is on call, at {email}.")


def _health(rng: Random, name: str, service_id: str, namespace: str) -> Events:
    rate = round(rng.uniform(0, 5) if rng.random() < 0.55 else rng.uniform(5.1, 25), 1)
    metrics = {"data": {"error_rate": rate, "p95_ms": rng.randint(40, 900)}}
    down, by_id = rng.random() < 0.15, {"service_id": service_id}
    live = {"status": 503, "error": "metrics store unavailable"} if down else metrics
    alerts = {"alerts": rng.sample(("HighLatency", "DiskFilling", "CertExpiry"), rng.randint(0, 2))}
    both = [Call("get_metrics", by_id | {"minutes": 15}, live), Call("get_alerts", by_id, alerts)]
    yield Step("parallel", both)
    if down:
        yield call("error", "get_snapshot", by_id, metrics | {"age_seconds": rng.randint(30, 600)})
    if rate <= 5:
        yield report(f"{name} is healthy, with an error rate of {rate}%.")
        return
    pods = [f"{name}-{code(rng, 5)}" for _ in range(rng.choice((0, 1, 2, 2, 3, 4, 5)))]
    listed = {"items": [{"name": pod, "restarts": rng.randint(0, 30)} for pod in pods]}
    yield call("branch", "list_unready_pods", {"namespace": namespace, "app": name}, listed)
    reasons = ("OOMKilled", "CrashLoopBackOff", "ImagePullBackOff")
    described = [
        Call("describe_pod", {"namespace": namespace, "pod": pod}, {"reason": rng.choice(reasons)})
        for pod in pods
    ]
    if described:
        yield Step("loop", described)
    yield prose(rng, f"{name} fails {rate}% of requests", f"{len(pods)} pods are not ready")


DESK_PROMPT = """You are the IT help desk of Marlow & Finch. The directory's tenant is mf-prod-7.
Find the employee first. Contractors are in the old directory, so try that if there is no match.
For trouble signing in, check the account, and the recent sign-ins if it is locked. For a slow or
broken computer, get the device and its warranty. Ask before you unlock an account."""
DESK_TOOLS = (
    Tool("find_employee", "Search the directory.", {"tenant": "string", "email": "string"}),
    Tool("find_contractor", "Search the old directory.", {"email": "string"}),
    Tool("account_status", "Show the state of an account.", {"username": "string"}),
    Tool("recent_sign_ins", "Show sign-ins.", {"username": "string", "limit": "integer"}),
    Tool("device_info", "Show a device.", {"asset_tag": "string"}),
    Tool("warranty_info", "Show a device's warranty.", {"asset_tag": "string"}),
    Tool("disk_usage", "Show the largest folders.", {"hostname": "string"}),
    Tool("ticket_info", "Show a ticket.", {"number": "integer"}),
    Tool("search_kb", "Search the knowledge base.", {"text": "string"}),
    Tool("unlock_account", "Unlock an account.", {"username": "string"}, reads=False),
)


def _desk(rng: Random) -> Events:
    yield System(DESK_PROMPT)
    (name, email), draw = person(rng, "marlowfinch.example"), rng.random()
    if draw < 0.2:
        yield from _ticket(rng, "first")
        return
    if signing_in := draw < 0.62:
        yield says(
            rng,
            f"I can't log in. My address is {email}.",
            f"{email} keeps getting 'access denied' at sign-in",
            f"My password stopped working this morning ({email}).",
            f"Writing for {name}, {email}, who is locked out.",
            f"login fails after {rng.randint(2, 6)} tries, email {email}",
        )
    else:
        yield says(
            rng,
            f"My laptop is really slow. I'm {email}.",
            f"Computer keeps freezing, user {email}",
            f"{name} here, {email}. My machine takes {rng.randint(5, 20)} minutes to start.",
            f"Can you check the laptop of {email}? It crashes a lot.",
        )
    user, tag = f"{name[:2].lower()}{digits(rng, 4)}", f"MF{digits(rng, 5)}"
    entry = lines(name=name, username=user, office=rng.choice(CITIES), asset_tag=tag)
    arguments = {"tenant": "mf-prod-7", "email": email}
    if rng.random() < 0.18:
        yield call("first", "find_employee", arguments, "Error: no matching entry")
        unknown = rng.random() < 0.25
        found = "Error: no matching entry" if unknown else entry
        yield call("error", "find_contractor", {"email": email}, found)
        if unknown:
            yield report(f"I can't find {email} in either directory.")
            return
    else:
        yield call("first", "find_employee", arguments, entry)
    yield from _account(rng, user) if signing_in else _device(rng, tag)
    if rng.random() < 0.15:
        yield from _ticket(rng, "follow-up")


def _ticket(rng: Random, kind: Kind) -> Events:
    number = int(digits(rng, 5))
    yield says(
        rng,
        f"What's the status of ticket {number}?",
        f"Any update on #{number}?",
        f"I opened ticket {number} about {rng.randint(2, 9)} days ago, who has it?",
    )
    state, owner = rng.choice(("open", "in progress", "on hold", "closed")), person(rng, "")[0]
    result = lines(ticket=number, state=state, assignee=owner, opened=day(rng))
    yield call(kind, "ticket_info", {"number": number}, result)
    yield report(f"Ticket {number} is {state} and assigned to {owner}.")


def _account(rng: Random, user: str) -> Events:
    locked, by_name = rng.random() < 0.55, {"username": user}
    status = lines(username=user, locked="yes" if locked else "no", password_set=day(rng))
    yield call("look-up", "account_status", by_name, status)
    if not locked:
        texts = ("sign-in fails account not locked", "reset password", "login troubleshooting")
        article = lines(article=f"KB{digits(rng, 4)}", title="Trouble signing in")
        yield free(rng, [Call("search_kb", {"text": text}, article) for text in texts])
        yield prose(rng, f"account {user} is not locked", "a password reset should help")
        return
    failed = rng.randint(3, 10)
    result = lines(failed=failed, last_location=rng.choice(CITIES))
    yield call("branch", "recent_sign_ins", by_name | {"limit": 10}, result)
    yield report(f"Account {user} was locked after {failed} failed sign-ins. Shall I unlock it?")
    if rng.random() < 0.7:
        yield says(rng, "Yes please.", "yes", "Go ahead.", "Yes, that was me.")
        yield call("change", "unlock_account", by_name, "result: ok")
        yield prose(rng, f"{user} is unlocked", "you can sign in again")


def _device(rng: Random, tag: str) -> Events:
    host, by_tag = f"lt-{code(rng, 6)}", {"asset_tag": tag}
    used = rng.randint(90, 100) if rng.random() < 0.4 else rng.randint(25, 89)
    device = lines(hostname=host, model=rng.choice(("T14", "X1", "XPS 13")), disk_used_percent=used)
    warranty = Call("warranty_info", by_tag, lines(expires=(expires := day(rng))))
    yield Step("parallel", [Call("device_info", by_tag, device), warranty])
    if used < 90:
        yield prose(rng, f"{host} has enough disk space", f"its warranty ends on {expires}")
        return
    folder, size = rng.choice(("Downloads", "Videos", "Mail", "Temp")), rng.randint(40, 300)
    yield call("branch", "disk_usage", {"hostname": host}, lines(largest=folder, size_gb=size))
    yield report(f"Your disk is {used}% full. The largest folder is {folder}, at {size} GB.")


AGENTS = (
    Agent("shop", SHOP_TOOLS, _shop),
    Agent("on-call", ON_CALL_TOOLS, _on_call, annotates_beside=True),
    Agent("help-desk", DESK_TOOLS, _desk),
)
