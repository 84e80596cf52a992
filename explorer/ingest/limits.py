"""How much input is too much. docs/texts.md states each of these."""

#: Sentence numbers, and SciPy's indices while pairs are counted, are 32-bit.
MAX_TOKENS = 2_000_000_000
MAX_DOCUMENTS = 5_000_000
MAX_FILES = 1_000_000
MAX_UPLOAD_BYTES = 4_000_000_000
MAX_UNPACKED_BYTES = 30_000_000_000
#: Text shrinks about fivefold. Past the first `FREE_UNPACKED_BYTES`, this much more is a decompression bomb.
MAX_EXPANSION = 200
FREE_UNPACKED_BYTES = 100_000_000
MAX_NESTING = 3
#: XML, HTML, Word, Excel and JSON files are parsed whole, in memory.
MAX_PARSED_BYTES = 300_000_000
#: A line, or a cell of a table.
MAX_LINE_CHARACTERS = 100_000_000
#: A sentence of n words makes n² pairs, so a longer one is cut into runs of `RUN_TOKENS`.
MAX_SENTENCE_TOKENS = 1_000
RUN_TOKENS = 40
