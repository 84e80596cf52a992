"""Asking the server what a page would ask, without a browser."""

import json


def state(query, **more):
    return {"query": query, "frame": [700, 560], "memory": {}} | more


def scoring(**changes):
    usual = {"method": "network", "rule": "", "extras": [], "targets": "", "training": {}, "gold": []}
    return usual | {"cut": None, "page": 0, "when": None, "go": False} | changes


class Page:
    """`client` is Flask's test client, or a session of the requests library."""

    def __init__(self, client, address="/"):
        self.client, self.address = client, address
        listed = json.loads(client.get(f"{address}_dash-dependencies").text)
        self.callbacks = {each["inputs"][0]["id"]: each for each in listed if not each["clientside_function"]}

    def ask(self, store, value, state=None):
        """The text of the reply when `store` is set."""
        callback = self.callbacks[store]
        named = [
            dict(zip(("id", "property"), each.split("."), strict=False))
            for each in callback["output"].strip(".").split("...")
        ]
        call = {
            "output": callback["output"],
            "outputs": [] if callback["no_output"] else named if len(named) > 1 else named[0],
            "inputs": [
                each | {"value": value if each["id"] == store else None} for each in callback["inputs"]
            ],
            "state": [each | {"value": state} for each in callback["state"]],
            "changedPropIds": ["{id}.{property}".format(**callback["inputs"][0])],
        }
        reply = self.client.post(f"{self.address}_dash-update-component", json=call)
        assert reply.status_code in (200, 204), reply.text
        return json.dumps(json.loads(reply.text or "null"), ensure_ascii=False)

    def draw(self, query, **more):
        """The text of the scene."""
        reply = self.client.post(f"{self.address}scene", json=state(query, **more))
        assert reply.status_code == 200, reply.text
        return reply.text

    def scene(self, query):
        return json.loads(self.draw(query))

    def study(self, query):
        return self.ask("study-request", {"query": query, "number": 0})
