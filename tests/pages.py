"""Asking the server what a page would ask, without a browser."""

import json

from explorer.web.serving.hub import create_hub
from explorer.web.serving.site import create_site


class Page:
    """`client` is Flask's test client, or a session of the requests library."""

    def __init__(self, client, address="/"):
        self.client, self.address = client, address
        about = json.loads(json.loads(client.get(f"{address}_dash-layout").text)["props"]["data-about"])
        self.opened_on = {"corpus": about["corpus"], "folder": about["folder"]}

    @classmethod
    def of_owner(cls, corpus):
        return cls(create_hub(corpus).test_client())

    @classmethod
    def of_visitor(cls, corpus):
        return cls(create_site([corpus]).test_client())

    def post(self, panel, query="", **question):
        return self.client.post(
            f"{self.address}ask/{panel}", json={"query": query, **self.opened_on, **question}
        )

    def reply(self, panel, query="", **question):
        response = self.post(panel, query, **question)
        assert response.status_code in (200, 503), response.text
        return json.loads(response.text)

    def text(self, panel, query="", **question):
        """The whole reply as text, once no job is pending."""
        while (reply := self.reply(panel, query, **question)).get("pending"):
            pass
        return json.dumps(reply, ensure_ascii=False)

    def data(self, panel, query="", **question):
        reply = self.reply(panel, query, **question)
        assert "failure" not in reply, reply
        return reply["data"]

    def export(self, what, kind, query="", **question):
        return self.post("export", query, what=what, format=kind, **question)


def components(content):
    """The properties of each component in a reply, in order."""
    if isinstance(content, dict) and "namespace" in content:
        yield content["props"] | {"tag": content["type"]}
    for part in (
        content.values() if isinstance(content, dict) else content if isinstance(content, list) else ()
    ):
        yield from components(part)


def arguments_of(reply, action):
    """Those of each button in a reply that has this action."""
    return [
        json.loads(each["data-argument"]) for each in components(reply) if each.get("data-action") == action
    ]
