"""The page for when there is no corpus to show. The app needs one, so this has forms and no scripts."""

from flask import Blueprint, redirect, render_template_string, request
from werkzeug import Response

import explorer
from explorer.corpus.library import DEMO, Library
from explorer.corpus.manifest import former_manifest
from explorer.resources import ASSETS
from explorer.web.corpora.bin import QUESTION, deleted_on

_STYLES = ("1-theme.css", "2-page.css", "3-parts.css", "corpora/corpora.css")
_PAGE = """<!DOCTYPE html>
<html lang="en">
<head>
<meta charset="utf-8"><meta name="viewport" content="width=device-width">
<title>Lexidrift</title><link rel="icon" href="data:,"><style>{{ styles | safe }}</style>
</head>
<body><main class="plain library">
<h1>Lexidrift</h1>
<p role="alert">{{ reason }}</p>
{% for key, name in corpora.items() %}
<article><h3><a href="/corpus/{{ key }}/?tab=corpora">{{ name }}</a></h3></article>
{% endfor %}
<form method="post" action="/library/demo"><button class="primary">Open the demo</button></form>
<p class="help">It may take a few seconds to build. You can add your own texts from there, under Corpora.</p>
{% if deleted %}<section class="bin"><h2>Bin</h2>
{% for each in deleted %}
<article><form method="post" action="/library/restore">
<h3>{{ each.name }}</h3><p class="help">{{ deleted_on(each) }}</p>
<input type="hidden" name="key" value="{{ each.key }}">
<button class="quiet">Restore</button>
<details><summary>Remove for good</summary><p>{{ question }}</p>
<button class="primary danger" formaction="/library/purge">Yes, remove it</button></details>
</form></article>
{% endfor %}
</section>{% endif %}
</main></body>
</html>"""


def plain_page(library: Library, reason: str) -> str:
    about = {key: former_manifest(folder) for key, folder in library.folders().items()}
    return render_template_string(
        _PAGE,
        styles="".join((ASSETS / name).read_text(encoding="utf-8") for name in _STYLES),
        reason=reason,
        corpora={key: manifest.name if manifest else key for key, manifest in about.items()},
        deleted=library.bin.contents(),
        deleted_on=deleted_on,
        question=QUESTION,
    )


def plain_forms(library: Library) -> Blueprint:
    forms = Blueprint("library", __name__, url_prefix="/library")

    @forms.post("/demo")
    def demo() -> Response:
        return redirect(f"/corpus/{explorer.open_corpus(DEMO).folder.name}/", 303)

    @forms.post("/restore")
    def restore() -> Response:
        return redirect(f"/corpus/{library.bin.restore(request.form['key']).name}/", 303)

    @forms.post("/purge")
    def purge() -> Response:
        library.bin.purge(request.form["key"])
        return redirect("/", 303)

    return forms
