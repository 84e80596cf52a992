"""The routes of the owner's notebook. assets/visitor.js does the same in a visitor's browser."""

from typing import Any

from flask import Blueprint, request

from explorer.notebook.store import Notebook


def blueprint(notebook: Notebook) -> Blueprint:
    routes = Blueprint("notebook", __name__)

    @routes.post("/entries")
    def entries() -> list[dict[str, Any]]:
        return notebook.entries(request.get_json().get("kind"))

    @routes.post("/add")
    def add() -> dict[str, int]:
        return {"id": notebook.add(request.get_json()["kind"], request.get_json()["content"])}

    @routes.post("/write")
    def write() -> dict[str, int]:
        edit = request.get_json()
        entry, revision = notebook.write_note(edit["id"], edit["note"], edit["revision"])
        return {"id": entry, "revision": revision}

    @routes.post("/delete")
    def delete() -> dict[str, Any]:
        notebook.set_deleted(request.get_json()["id"], request.get_json()["deleted"])
        return {}

    @routes.post("/senses")
    def name_senses() -> dict[str, Any]:
        named = request.get_json()
        notebook.name_senses(named["word"], dict.fromkeys(named["found"], named["name"]))
        return {}

    return routes
