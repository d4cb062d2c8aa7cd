"""What is not prose in each kind of markup, as verbose patterns for the `regex` package.

A pattern captures `code` and `syntax`, each any number of times, and leaves what is between them.
It also matches what has been opened and not yet closed, since the text may be half written.
"""

_LINE_END = r"(?:\r?\n|\Z)"
_IN_PARAGRAPH = r"\r?\n(?![ \t]*\r?$)"  # a line break with no empty line after it

COMMIT = r"""
    (?P<code> (?s:^\#[ ]-+[ ]>8[ ]-+.*) | ^(?:\#|diff[ ]--git[ ]|[-+]{3}[ ]|@@[ ]|[ ]{4}).*
            | ^\w+(?:-\w+)+:[ ].*         # a trailer, such as Signed-off-by
            | `[^`\n]*`? )
  | (?P<syntax> \A[a-z]+(?:\([^)\n]*\))?!?:(?=[ ]) )  # a kind of change, or the part it is to
"""

MAIL = r"""
    (?P<code> \A(?:(?!Subject:)[\w-]+:.*\n?(?:[ \t].*\n?)*)+ )
    (?: (?P<syntax>Subject:) .*\n? (?P<code> (?:[\w-]+:.*\n?(?:[ \t].*\n?)*)* ) )?
  | (?P<syntax> \ASubject: ) .*\n? (?P<code> (?:[\w-]+:.*\n?(?:[ \t].*\n?)*)* )
  | (?P<code> ^(?:>|(?:To|Cc|Bcc|Fcc|Gcc|From|Reply-To|In-Reply-To|References):[ ]).*
            | ^--text[ ]follows[ ]this[ ]line--    # Emacs's mark
            | ^On[ ].*[ ]wrote:(?=\s*>)
            | ^--[ ]\r?$(?s:.*)                    # the signature
            | \b\w*+(?:=(?:\r?\n|[0-9A-F]{2})\w*+)+ )  # a word in quoted-printable
"""

_PROSE_DIRECTIVES = """
    admonition|attention|caution|container|danger|deprecated|epigraph|error|figure|glossary|hint
    |important|note|only|rubric|seealso|sidebar|tip|todo|topic|version\\w+|warning
"""
_DESCRIBING_DIRECTIVES = r"""
    (?:\w+:)?(?:attribute|class|\w*method|data|decorator|describe|envvar|exception|function|macro
              |member|module|option|type)
"""
# The lines below that are empty, or further in than the `indent` and any `bullet`.
_DEEPER = rf"(?:(?:(?P=indent)(?(bullet)[ ]{{2}})[ \t].*|[ \t]*){_LINE_END})*"
RESTRUCTURED_TEXT = rf"""
    ^(?P<indent>[ \t]*)(?:
        (?P<syntax> \.\.[ ](?:(?:{_PROSE_DIRECTIVES})::|\[[^\]\n]+\]) )
      | (?P<code> \.\.[ ]{_DESCRIBING_DIRECTIVES}::.* )
      | (?P<code> \.\.(?:[ ].*|\r?$){_LINE_END}{_DEEPER} )  # other directives, targets, comments
      | (?P<code> >>>[ ].*(?:{_IN_PARAGRAPH}.*)* )
      | (?P<syntax> :[\w .*-]+:(?!\S) )                     # a field's name
      # Only the block is taken here, so that the line above it is still read.
      | (?=(?P<bullet>[-*+][ ])?.*::[ \t]*\r?\n(?P<code>{_DEEPER}))
    )
  | (?P<code> ``(?:[^`\n]|`(?!`)|{_IN_PARAGRAPH})*+(?:``)? | \|[\w-]+\| | \[[\w\#*-]+\]_ )
  | (?P<syntax> (?::(?:ref|doc):)?` ) [^`<]++ (?P<syntax> <[^`>]*>`_* )
  | (?P<syntax> :(?:dfn|emphasis|strong|term):` ) [^`]++ (?P<syntax> ` )
  | (?P<syntax> ` ) [^`]++ (?P<syntax> `__? )
  | (?P<code> (?::[\w:+-]+:)?`(?:[^`\n]|{_IN_PARAGRAPH})*+`? )
"""

_CODE_ENVIRONMENTS = """
    align|alignat|array|comment|displaymath|eqnarray|equation|flalign|gather|lstlisting|math|mathpar
    |minted|multline|picture|tikzcd|tikzpicture|[vV]erbatim
"""
_PROSE_COMMANDS = r"""
    caption|chapter|emph|footnote|item|noindent|(?:sub)*(?:paragraph|section)|part|text(?!tt)[a-z]{2}
    |title|underline
"""
_NAMING_COMMANDS = r"\w*ref|\w*cite\w*|url|texttt|code|lstinline|path"  # each prints something
_SILENT_COMMANDS = r"""
    begin|end|label|index\w*|use\w+|include\w*|input|document\w+|bib\w+|[hv]space|set\w+|add\w+
    |(?:re)?new\w+|providecommand|Declare\w+|def|\w+style|hypersetup|color
"""
_ARGUMENT = r"(?:\[[^\]\n]*\]?|(?&braces))"
LATEX = rf"""
    (?P<code> (?s: \\begin\{{(?P<name>{_CODE_ENVIRONMENTS})\*?\}}.*?(?:\\end\{{(?P=name)\*?\}}|\Z)
                 | \\\[.*?(?:\\\]|\Z) | \\\(.*?(?:\\\)|\Z) | \$\$.*?(?:\$\$|\Z) )
            | \$(?:\\.|[^$\r\n]|{_IN_PARAGRAPH})*+\$?
            | \\verb\*?(?P<fence>.).*?(?:(?P=fence)|$)
            | (?<![a-zA-Z])[a-zA-Z]*+\{{?\\(?:["'`^~=.]|[cvuH](?=\{{))[\w{{}}]*+ )  # an accent
  | (?P<syntax> \\(?:href|textcolor)(?&braces)
              | \\(?:{_SILENT_COMMANDS})(?![a-zA-Z])\*?(?:\\[a-zA-Z]+[\#\d]*)?{_ARGUMENT}*
              | \\(?:{_PROSE_COMMANDS})(?![a-zA-Z])\*? )
  | (?P<code> \\(?:{_NAMING_COMMANDS})(?![a-zA-Z])\*?{_ARGUMENT}* | \\[a-zA-Z]+ )
  | (?P<syntax> \\[^-] | [{{}}~%&] | `` )
  (?(DEFINE)(?P<braces>\{{(?:[^{{}}\n]++|{_IN_PARAGRAPH}|(?&braces))*+\}}?))
"""

FRONT_MATTER = r"""
    \A(?P<fence>---|\+\+\+)\r?\n(?=[\w"-]+[ ]*[:=])
    (?: (?P<syntax>(?:description|excerpt|subtitle|summary|title)[ ]*[:=]) .*\n (?:[ \t].*\n)*
      | (?!(?P=fence))(?P<code>.*)\n )*+
    (?P=fence)
"""
# What sites and renderers add to Markdown. It is sought once Markdown's own code is covered.
BESIDE_MARKDOWN = r"""
    (?P<code> (?s: <(?P<tag>code|kbd|pre|samp|script|style|tt|var)\b[^<>]*>.{0,4000}?</(?P=tag)>
                 | \$\$.{1,4000}?\$\$ | \{\{.{1,400}?\}\} | \{%.{1,400}?%\} )
            | (?<!\w)\$(?=\S)[^$\n]++(?<=\S)\$(?!\d) )
  | (?P<syntax> (?s:<!--.{0,4000}?-->) | &\#?\w+; | \]\[[^\]\n]*\] | \[[\^!][\w-]+\]:?
              | \{[\#.][^}\n]*\} | ^[ ]*(?:!!!|\?\?\?\+?|:::)[ ]*[\w-]* )
"""
