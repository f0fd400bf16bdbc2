import pytest

from cardwright.expressions.markup import spans
from cardwright.expressions.tags import Known, read_tags

KNOWN = Known({"heart": "heart", "art/gem.png": "gem"}.get, lambda color: color in ("red", "#ff0000"))


def read(typed):
    """The text with each styled run in brackets."""
    words = []
    for span in spans(read_tags(typed, KNOWN)):
        style = "icon" if span.icon else "b" * span.bold + "i" * span.italic + span.color
        words.append(f"({style} {span.text})" if style else span.text)
    return "".join(words)


@pytest.mark.parametrize(
    ("typed", "printed"),
    [
        ("<b>Guard 2</b><br>Then <i>rest</i>.", "(b Guard 2)\nThen (i rest)."),
        ("<STRONG>a</STRONG><br/>b<BR />c</br><em>d</em>", "(b a)\nb\nc\n(i d)"),
        ("<b>a <i>b</b> c</i> d", "(b a )(bi b)(i  c) d"),
        ("<b>never closed", "(b never closed)"),
        ("[b]a[/b][br][color=red]b[/color]", "(b a)\n(red b)"),
        ("a%nb\\13\\c¶d", "a\nb\nc\nd"),
        ("Gain 2:heart::heart:.", "Gain 2(icon heart)(icon heart)."),
        ('<img src="art/gem.png"> <img=art/gem.png;0;0>', "(icon gem) (icon gem)"),
        ("<p>a</p>\n <p>b</p><ul><li>c</li><li>d</ul><ol><li>e<li>f</ol>", "a\nb\n• c\n• d\n1. e\n2. f"),
        ("<table><tr><td>1</td><td>Miss</td></tr><tr><td>2</td><td>Hit</td></tr></table>", "1  Miss\n2  Hit"),
        ("<font color='red'>a</font><span style=\"font-weight: bold\">b</span>", "(red a)(b b)"),
        ("<fc=0xff0000>a</fc><fs=12>b</fs><font color=puce>c</font>", "(#ff0000 a)bc"),
        ("x<sup>2</sup> CO<sub>2</sub>", "x² CO₂"),
        ("&lt;b&gt; &amp; &#9733;&nbsp;", "<b> & ★\xa0"),
    ],
)
def test_known_tags_and_tokens(typed, printed):
    assert read(typed) == printed


@pytest.mark.parametrize(
    "typed",
    [
        *("<line> <n> <player>", "2 < 3 and 4 > 1", "a<b and c>d", "<A> or <F>", "[B][B]: fly", "[/i]"),
        *(":sword: at 10:30:45", "love:heart:break", "100%natural", "R&D; &notit;", "<img src=none.png>"),
    ],
)
def test_all_else_stays_as_typed(typed):
    assert read(typed) == typed
