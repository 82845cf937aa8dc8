"""A runtime on Python's standard library: it runs a tool only when Assent allows it.

    ASSENT_KEY=... python3 runtime.py delete_note '{"title": "Shopping"}'
"""

import http.client
import json
import os
import sys
import time
import uuid
from urllib.parse import urlsplit

ASSENT = urlsplit(os.environ.get("ASSENT_URL", "http://127.0.0.1:8080"))
HOLD_SECONDS = 30


class AssentError(Exception):
    pass


def post(path, body):
    """Tries again while Assent is unavailable. Both requests below are safe to repeat."""
    secure = ASSENT.scheme == "https"
    # Unlike urllib, this follows no redirect, which would take the key along.
    connect = http.client.HTTPSConnection if secure else http.client.HTTPConnection
    headers = {"X-API-Key": os.environ["ASSENT_KEY"], "Content-Type": "application/json"}
    for pause in (0, 0.5, 1, 2):
        time.sleep(pause)
        connection = connect(ASSENT.netloc, timeout=HOLD_SECONDS + 10)
        try:
            connection.request("POST", ASSENT.path.rstrip("/") + path, json.dumps(body), headers)
            response = connection.getresponse()
            answer = json.load(response)
        except (OSError, http.client.HTTPException, ValueError) as error:
            cause = f"No usable answer from Assent: {error}"
            continue
        finally:
            connection.close()
        if response.status == 200:
            return answer
        cause = answer.get("detail", f"Assent answered with status {response.status}.")
        if response.status < 500:
            break
    raise AssentError(cause)


def gate(thread_id, tool_call_id, tool, arguments, run):
    """Gives the tool's result, or else the sentence that tells the model why it did not run."""
    call = {
        "thread_id": thread_id,
        "tool_call_id": tool_call_id,
        "tool": tool,
        "input": arguments,
        # New for each execution, and never stored. A retry after a lost response gets its
        # allow again; another process with the same call does not.
        "attempt_id": str(uuid.uuid4()),
    }
    answer = post("/assistant/calls/", call)
    if answer["decision"] == "ask":
        print("Waiting for a person:", answer["call"]["url"], file=sys.stderr)
    while answer["decision"] == "ask":
        answer = post("/assistant/calls/", {**call, "wait": HOLD_SECONDS})
    if answer["decision"] != "allow":
        return answer["message"]

    status = "failed"
    try:
        result = run(arguments)
        status = "succeeded"
        return result
    finally:
        try:
            post(f"/assistant/calls/{answer['call']['id']}/outcome", {"status": status})
        except AssentError as error:
            # The tool has run, so its result must not be lost over this.
            print("The outcome was not reported.", error, file=sys.stderr)


if __name__ == "__main__":
    if len(sys.argv) != 3 or "ASSENT_KEY" not in os.environ:
        sys.exit(__doc__)
    name, given = sys.argv[1], json.loads(sys.argv[2])
    try:
        # A real runtime takes the call's id from the model, and runs its own tool here.
        print(gate("python-example", str(uuid.uuid4()), name, given, lambda _: f"Ran {name}."))
    except AssentError as error:
        sys.exit(f"{name} did not run. {error}")
