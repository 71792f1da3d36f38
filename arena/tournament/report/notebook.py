"""A summary as the HTML that a notebook shows."""

from jinja2 import Environment

from arena.tournament.report import wording
from arena.tournament.report.summary import Comparison, Summary

_TEMPLATE = Environment(autoescape=True).from_string("""
{%- macro table(rows) -%}
<table><thead><tr>{% for cell in rows[0] %}<th>{{ cell }}</th>{% endfor %}</tr></thead><tbody>
{% for row in rows[1:] %}<tr>{% for cell in row %}<td>{{ cell }}</td>{% endfor %}</tr>{% endfor %}
</tbody></table>
{%- endmacro -%}
<div class="tex2jax_ignore mathjax_ignore">
{% if warning %}<p>{{ warning }}</p>{% endif %}
<p><b>{{ title }}</b></p>
{{ table(standings) }}
{% if head_to_head %}{{ table(head_to_head[0]) }}<p>{{ head_to_head[1] }}</p>{% endif %}
{% for line in findings %}<p>{{ line }}</p>{% endfor %}
{% if sentence %}<p><b>{{ sentence }}</b></p>{% endif %}
</div>""")


def as_html(summary: Summary) -> str:
    return _TEMPLATE.render(
        warning=wording.sameness(summary),
        title=wording.title(summary),
        standings=wording.standings(summary),
        head_to_head=wording.head_to_head(summary),
        findings=[
            *wording.findings(summary),
            *map(wording.not_started, summary.not_started),
            *map(wording.fault, summary.first_faults),
        ],
        sentence=summary.sentence if isinstance(summary, Comparison) else None,
    )
