"""All that Foreword knows of Markdown's syntax.

Whole blocks are read by markdown-it-py: `parser` sets it up, and `blocks`, `inline` and
`plain_text` give its findings as `parts` of the text. What runs at each key, on half-written text,
uses patterns instead: `leads`, `indents`, `fences`, `cursor` and `wrapping`.

The same reading serves plain text and drafts, so it departs from CommonMark in these ways:

- Tildes above an empty line, or on both sides of a title, open no block.
- A fenced block in a list item runs to its closing fence, even if its lines lack the indent.
- A list that is indented by four spaces is not code.
- `!!! note` opens a list item, so what is indented below it is not code.
- One hyphen under a paragraph is a bullet that has just been typed, and underlines no heading.
- A quotation in TeX's manner, ``like this'', opens no span of code.
- A block of HTML is a paragraph with tags in it.
"""
