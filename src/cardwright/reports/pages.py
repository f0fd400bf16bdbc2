"""What every HTML report shares: a page in the game's colours, and charts that need no script."""

from __future__ import annotations

import math
import re
from collections import Counter
from collections.abc import Mapping, Sequence
from typing import Any

from jinja2 import Environment, PackageLoader, StrictUndefined
from markupsafe import Markup, escape

from cardwright.core.messages import plural
from cardwright.reports.palette import palette

_SERIES = ("var(--primary)", "#1f6fb2", "#b7791f", "#7a4bb5", "#0f8b8d", "#c2446e", "#555b66")
_DASHES = ("none", "7 4", "2 4")
_TICKS, _BARS = 5, 14


def safe_color(value: object) -> str | None:
    """`value` if it is a colour and nothing more, so that it may stand in a style."""
    return value if isinstance(value, str) and re.fullmatch(r"#[0-9a-fA-F]{3,8}|[a-zA-Z]+", value) else None


def with_code(text: str) -> Markup:
    """A sentence for the terminal, in which commands stand between backticks."""
    return Markup(re.sub(r"`([^`]+)`", r"<code>\1</code>", str(escape(text))))


def render_page(template: str, colors: Mapping[str, str], **values: Any) -> str:
    """Fill a template from the `templates` folder. It may extend `base.html` and use the charts."""
    environment = Environment(
        loader=PackageLoader(__package__),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    environment.globals.update(line_chart=line_chart, bar_chart=bar_chart, plural=plural, palette=palette)
    environment.filters.update(color=safe_color, code=with_code)
    return environment.get_template(template).render(colors=colors, **values)


def ticks(low: float, high: float, most: int = _TICKS) -> list[float]:
    """Round whole numbers that span `low` to `high`."""
    rough = max((high - low) / most, 1)
    power = 10 ** math.floor(math.log10(rough))
    step = next(power * factor for factor in (1, 2, 5, 10) if power * factor >= rough)
    first = math.floor(low / step)
    return [step * n for n in range(first, max(math.ceil(high / step), first + 1) + 1)]


def histogram(counts: Mapping[int, int]) -> dict[str, int]:
    """Bars for how often each whole number came, or each range of them."""
    edges = ticks(min(counts), max(counts), min(max(sum(counts.values()), _TICKS), _BARS))
    step, binned = int(edges[1] - edges[0]), Counter[int]()
    for number, times in counts.items():
        binned[number // step * step] += times
    starts = range(min(binned), max(binned) + 1, step)
    return {f"{n}–{n + step - 1}" if step > 1 else str(n): binned[n] for n in starts}


def line_chart(
    series: Mapping[str, Sequence[float]],
    x_label: str,
    y_label: str,
    start: int = 0,
    certain: int | None = None,
) -> Markup:
    """One line for each name; the values are for x = `start`, `start` + 1 and so on.

    If only the first so many values are `certain`, the rest are drawn faintly, and called a guess.
    """
    values = [value for line in series.values() for value in line]
    ys, last = ticks(min(0, *values), max(values)), max(max(map(len, series.values())) - 1, 1)

    def x(index: float) -> str:
        return f"{100 * index / last:.2f}"

    def y(value: float) -> str:
        return f"{100 * (ys[-1] - value) / (ys[-1] - ys[0]):.2f}"

    # The plot stretches to any width, while the labels are HTML and keep their size.
    shapes = [Markup('<path class="grid" d="M0 {}H100"/>').format(y(tick)) for tick in ys]
    legend = []
    certain = last + 1 if certain is None else max(certain, 1)
    if certain <= last:
        shade = Markup('<path class="guessed" d="M{} 0H100V100H{}Z"/>')
        shapes.append(shade.format(x(certain - 1), x(certain - 1)))
    for index, (name, line) in enumerate(series.items()):
        stroke = Markup('style="stroke:{}" stroke-dasharray="{}"').format(
            _SERIES[index % len(_SERIES)], _DASHES[index % len(_DASHES)]
        )
        points = [f"{x(n)},{y(value)}" for n, value in enumerate(line)]
        shapes.append(Markup('<polyline points="{}" {}/>').format(" ".join(points[:certain]), stroke))
        if points[certain:]:
            guess = Markup('<polyline class="guessed" points="{}" {}/>')
            shapes.append(guess.format(" ".join(points[certain - 1 :]), stroke))
        key = Markup('<span><svg width="26" height="8"><path d="M0 4H26" {}/></svg> {}</span>')
        legend.append(key.format(stroke, name))
    if certain <= last:
        legend.append(Markup('<span><i class="guessed"></i> The referee’s guess</span>'))
    labels = [Markup('<i class="y" style="top:{}%">{}</i>').format(y(tick), f"{tick:,}") for tick in ys]
    labels += [
        Markup('<i class="x" style="left:{}%">{}</i>').format(x(tick), f"{tick + start:,}")
        for tick in ticks(0, last)
        if tick <= last
    ]
    return Markup(
        '<figure class="chart"><figcaption><b>{y}</b>{legend}</figcaption><div class="plot">'
        '<svg viewBox="0 0 100 100" preserveAspectRatio="none" role="img" aria-label="{y} by {x}">'
        '{shapes}</svg>{labels}</div><p class="axis">{x}</p></figure>'
    ).format(
        x=x_label,
        y=y_label,
        legend=Markup().join(legend),
        shapes=Markup().join(shapes),
        labels=Markup().join(labels),
    )


def bar_chart(bars: Mapping[str, float], caption: str) -> Markup:
    """One labelled bar for each name."""
    longest = max(bars.values(), default=0) or 1
    row = Markup('<span>{}</span><span><i style="width:{}%"></i> {}</span>')
    rows = (row.format(name, f"{80 * value / longest:.1f}", f"{value:,}") for name, value in bars.items())
    chart = Markup(
        '<figure class="chart"><figcaption><b>{}</b></figcaption><div class="bars">{}</div></figure>'
    )
    return chart.format(caption, Markup().join(rows))
