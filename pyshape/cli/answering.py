"""score, for a file of questions."""

from typing import Any

from pyshape.cli.output import Problems, counted, note, one_line, print_json, progress
from pyshape.files import write_file
from pyshape.scoring.answers import WRONG, Answered, Answers
from pyshape.scoring.answers_report import AnswersReport
from pyshape.scoring.rows import INVALID

_RATES = ("accuracy", "answered", "accuracy_of_answered")


def show_answers(
    answers: Answers, name: str, output: str | None, overwrite: bool, as_json: bool
) -> None:
    problems, report = Problems(), AnswersReport()
    with progress("questions") as update:
        for done, answered in enumerate(answers.in_detail, 1):
            if answered.row["outcome"] == INVALID:
                problems.report(answered.row["error"])
            if as_json:
                print_json(answered.row)
            elif answered.row["outcome"] != INVALID:
                print(_line(answered))
            report.add(answered)
            update(done)
    summary = answers.summary()
    note(f"{counted(summary['rows'], 'questions')}: {_rates(summary)}")
    if summary[INVALID]:
        note(f"  {INVALID:<20}{summary[INVALID]:>7,}")
    for kind, rates in summary["kinds"].items():
        note(f"  {kind:<20}{rates['rows']:>7,}  {_rates(rates)}")
    if output:
        write_file(output, report.page(name, summary), overwrite)
        note(f"wrote {output}")
    problems.exit_if_any()


def _line(answered: Answered) -> str:
    row = answered.row
    remark = f"labelled {answered.label}" if row["outcome"] == WRONG else row["reason"]
    answer = row["prediction"] or ("unread" if row["kind"] == "unread" else "ambiguous")
    line = f"{answer:<12}  {answered.text}"
    return one_line(f"{line}  [{remark}]" if remark else line)


def _rates(rates: dict[str, Any]) -> str:
    known = (name for name in _RATES if rates[name] is not None)
    return ", ".join(f"{name.replace('_', ' ')} {rates[name]:.1%}" for name in known)
