"""Runs the shell examples of the README and the manual, each page on a mind of its own."""

import csv
import json
import os
import re
import subprocess
import tempfile
import unittest
from pathlib import Path

from served import BINARY, LEARNED, ROOT, scripted_backend, user

# These build, install or measure, or change the machine. The week has a test of its own.
NOT_RUN = (
    "cargo ",
    "KILLS=",
    "docker ",
    "git archive ",
    ".ci/home-assistant",
    "target/",
    "pip ",
    "uvx ",
    "python3 bench/",
    "bench/",
    "install ",
    "systemctl ",
    "loginctl ",
    "examples/week/",
)
PAGES = [ROOT / "README.md", *sorted(ROOT.glob("docs/**/*.md"))]
TROUBLES = {
    "billing": ["I was charged twice", "My invoice is wrong", "Please refund my payment", "The bill is too high"],
    "shipping": ["My parcel never came", "The courier is late", "Where is my delivery", "The package got lost"],
}
OPENINGS = ["Hello", "Good morning", "Sorry to bother you", "Dear team", "Urgent help needed", "Hi there"]
ENDINGS = ["Thanks a lot", "Kind regards", "Reply soon", "Call me back"]
TICKETS = [
    (f"{opening}. {trouble}. {ending}.", queue)
    for queue, troubles in TROUBLES.items()
    for trouble in troubles
    for opening in OPENINGS
    for ending in ENDINGS
]
FILES = {
    "prices.csv": "input,output\nWhat is a stamp?,85 cents\n",
    "more.jsonl": '{"input": "What is an envelope?", "output": "10 cents"}\n',
    "requests.csv": "input\nWhat is a stamp?\n",
    "faq.csv": "Frage;Antwort\nWann ist offen?;Ab neun\n",
    "letter.txt": "Dear all, the office is shut on Monday.\n",
    "notes.md": "# Garden\n\n- The hose is 25 m long.\n",
    "diary.txt": "I sowed the peas today.\n",
    "readings.jsonl": '{"text": "The hall is at 19 °C", "source": "hall"}\n',
    "calls.jsonl": '{"input": "What is a stamp?", "output": "85 cents"}\n',
}


def examples(page):
    blocks = re.findall(r"^```sh\n(.*?)^```", page.read_text(), re.DOTALL | re.MULTILINE)
    return [line for block in blocks for line in block.splitlines() if not line.startswith(NOT_RUN)]


class Reader:
    """Someone in a folder that has the files which the examples name."""

    def __init__(self, folder, backend):
        self.folder, self.backend = folder, backend
        self.environment = {name: value for name, value in os.environ.items() if not name.endswith("_KEY")} | {
            "PATH": f"{Path(BINARY).parent}{os.pathsep}{os.environ['PATH']}",
            "HABITUS_HOME": str(folder / "home"),
            "HABITUS_BACKEND_URL": backend,
            "HABITUS_SERVER_PORT": "0",
        }
        (folder / "examples").symlink_to(ROOT / "examples")
        for name, text in FILES.items():
            (folder / name).write_text(text)
        self.write_table("tickets.csv", TICKETS[::2])
        self.write_table("other-tickets.csv", TICKETS[1::8])

    def write_table(self, name, rows):
        with (self.folder / name).open("w", newline="") as file:
            csv.writer(file).writerows([("input", "output"), *rows])

    def start(self, line):
        line = re.sub(r"(--backend |BACKEND_URL=)\S+", rf"\g<1>{self.backend}", line)
        line = line.replace("curl ", "curl --fail-with-body ")
        return subprocess.Popen(
            ["bash", "-o", "pipefail", "-c", line],
            cwd=self.folder,
            env=self.environment,
            stdin=subprocess.DEVNULL,
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            text=True,
        )

    def run(self, line):
        process = self.start(line)
        printed = process.communicate()[0]
        assert process.returncode == 0, f"{line}\n{printed}"
        return printed

    def json(self, arguments):
        return json.loads(self.run(f"habitus --json {arguments} 2>/dev/null"))

    def serve(self, line):
        server = self.start(line)
        greeting = server.stdout.readline()
        assert greeting.startswith("Listening on "), f"{line}\n{greeting}"
        return server, greeting.split()[-1]

    def teach_everyday(self):
        self.run("habitus teach examples/everyday.csv")
        return self.json(f"ask '{LEARNED}'")

    def prepare(self, page):
        """Makes what the page's examples refer to. Gives the real ids for those in the examples."""
        if page in ("commands.md", "server.md", "page.md", "tool-calls.md"):
            answer = self.teach_everyday()
            request, method = answer["id"], answer["method"]
            return {
                "feedback 12": f"feedback {request}",
                '"id": 12': f'"id": {request}',
                "methods/4": f"methods/{method}",
                "approve 7": f"approve {method}",
            }
        if page in ("imitation.md", "proof.md", "spaces.md", "store.md"):
            self.teach_everyday()
            self.run("habitus space create Conversions")
            return {" 3": " 1", "promote 7": "promote 1"}
        if page == "assistant.md":
            return {"trace 12": f"trace {self.json('ask Hello')['id']}"}
        if page == "agents.md":
            self.teach_everyday()
            return {"approve 10 12": "approve 1 2"}
        if page == "labels.md":
            summaries = [f"Case {7 * n} is about {queue}, we hear" for n, (_, queue) in enumerate(TICKETS)]
            records = [json.dumps({"queue": q, "summary": s}) for (_, q), s in zip(TICKETS, summaries, strict=True)]
            self.write_table("records.csv", zip((text for text, _ in TICKETS), records, strict=True))
            self.run("habitus teach records.csv --system 'Reply in JSON'")
            return {"field 3": f"field {self.json('method list')[0]['id']}"}
        if page == "promotion.md":
            self.run("habitus teach tickets.csv")
            return {"--methods 4": f"--methods {self.json('method list')[0]['id']}"}
        if page == "privacy.md":
            server, url = self.serve("habitus serve")
            try:
                for name, text in (("alice", "Where is my parcel?"), ("bob", "Write to Alice Meyer.")):
                    body = json.dumps({"model": "any", "user": name, "messages": user(text)})
                    self.run(f"curl {url}/v1/chat/completions -d '{body}'")
            finally:
                stop(server)
            return {"--request 12": "--request 1"}
        if page == "actions.md":
            server = '[mcp_servers.home]\ncommand = ["habitus", "--mind", "house", "mcp"]\n'
            (self.folder / "home").mkdir()
            (self.folder / "home" / "config.toml").write_text(server)
            self.run("""habitus action tool home recall '{"text": "oven"}'""")
            return {"approve 2": "approve 1"}
        return {}


def stop(server):
    server.terminate()
    server.communicate()


class Manual(unittest.TestCase):
    def follow(self, reader, page):
        stand_ins = reader.prepare(page.name)
        for line in examples(page):
            for written, real in stand_ins.items():
                line = line.replace(written, real)
            if line.startswith("export "):
                name = line.removeprefix("export ").partition("=")[0]
                reader.environment[name] = reader.run(f"{line} ; printenv {name}").splitlines()[-1]
            elif "habitus serve" in line:
                stop(reader.serve(line)[0])
            elif line.startswith("curl "):
                server, url = reader.serve("habitus serve")
                try:
                    reader.run(line.replace("http://127.0.0.1:8484", url))
                finally:
                    stop(server)
            else:
                reader.run(line)

    def test_every_example_succeeds(self):
        pages = [page for page in PAGES if examples(page)]
        self.assertGreater(len(pages), 10)
        with scripted_backend() as backend:
            for page in pages:
                with self.subTest(page.name), tempfile.TemporaryDirectory() as folder:
                    self.follow(Reader(Path(folder), backend), page)

    def test_every_link_leads_to_a_file_and_a_heading(self):
        for page in {*PAGES, *ROOT.glob("*.md"), ROOT / "bench" / "README.md"}:
            for path, anchor in re.findall(r"\]\((?!http)([^)#]*)#?([^)]*)\)", page.read_text()):
                with self.subTest(f"{page.name}: {path}#{anchor}"):
                    target = page.parent / path if path else page
                    self.assertTrue(target.exists())
                    if anchor:
                        headings = re.findall(r"^#+ (.*)", target.read_text().lower(), re.MULTILINE)
                        self.assertIn(anchor, [re.sub(r"[^\w -]", "", own).replace(" ", "-") for own in headings])
