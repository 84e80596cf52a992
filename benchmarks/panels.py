"""Time each panel in Chromium, from the click to the first result, the first time that it is asked for a word.

python -m benchmarks.panels CORPUS RARE_WORD FREQUENT_WORD
"""

import sys

from tests.browser.driver import SCREEN, Reader, chromium, serving

# What a panel shows once it has a result for the word.
PANELS = {
    "Network": ({"word": "WORD"}, "cy.getElementById(`${word}_c1`).length"),
    "Scores beside it": ({}, "document.querySelector('#standing strong')?.textContent === word"),
    "Resistance": ({"resistance": 1}, "document.querySelector('.resistance:not(.stale) p')"),
    "Evidence": ({"chosen": "WORD"}, "document.querySelector('#evidence h2')?.textContent === word"),
    "Side by side": (
        {"arrangement": "apart", "chosen": None},
        'cy.nodes(\'[role="neighbour"][id $= "_c2"]\').length',
    ),
    "Timeline": ({"tab": "history"}, "document.querySelector('.slot:not(.stale) .halves .point')"),
    "Senses": ({"tab": "senses"}, "document.querySelector('.cards .quote')"),
    "Differences": ({"tab": "differences"}, "document.querySelector('.thirds')"),
    "Sentences": ({"tab": "lines"}, "document.querySelector('.kwic')"),
    "Sorted by context": (
        {"sort": "right"},
        "document.querySelector('.slot:not(.stale) [name=sort] [value=right]:checked')",
    ),
}

TIME = """async ([changes, ready, word]) => {
    const isReady = new Function("word", `return ${ready}`);
    if (Object.keys(changes).length) {
        window.started = performance.now();
        lexidrift.change(changes);
    }
    do await new Promise(requestAnimationFrame); while (!isReady(word));
    return performance.now() - started;
}"""


def times(reader, word):
    found = {}
    for name, (changes, ready) in PANELS.items():
        if changes:
            reader.rest()
        wanted = {key: word if value == "WORD" else value for key, value in changes.items()}
        found[name] = reader.page.evaluate(TIME, [wanted, ready, word])
    reader.page.evaluate("lexidrift.change({ tab: null, arrangement: null, sort: null })")
    return found


def main(corpus, words):
    with serving(corpus) as url, chromium() as browser:
        reader = Reader(browser.new_page(viewport=SCREEN)).open(url)
        reader.page.set_default_timeout(120_000)
        # Another word goes first, and pays for what is loaded or computed once a corpus.
        columns = [times(reader, word) for word in ("trade", *words)]
    print(f"| Panel | First word | {' | '.join(words)} |")
    for name in PANELS:
        print(f"| {name} | {' | '.join(f'{column[name]:,.0f}' for column in columns)} |")


if __name__ == "__main__":
    main(sys.argv[1], sys.argv[2:])
