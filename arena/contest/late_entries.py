"""Keep an entry off boards that were shown before it came, unless the teacher says otherwise."""

from msgspec import structs

from arena.contest.ledger import Ledger
from arena.contest.options import ContestOptions
from arena.contest.students import Roll, Student
from arena.game import BadOption
from arena.runs import History, Plan, RunKind

_NAMED = 3


def with_late_entries_marked(
    plan: Plan, options: ContestOptions, history: History, ledger: Ledger
) -> Plan:
    """Mark each entry that came, or changed, after a site or feedback showed some of its boards.

    Raises `BadOption` if an entry has since come, changed or gone, unless `resume` is given.
    """
    contests = (run.plan for run in history.runs if run.plan.kind is RunKind.CONTEST)
    earlier = [one for one in contests if _share_boards(one, plan)]
    if all(one.seed not in ledger.shown_seeds and Roll.of(one).has_ledger for one in earlier):
        return plan
    if options.new_round:
        remedy = "give other layouts in `boards_from`" if plan.layouts else "give another `seed`"
        raise BadOption(f"`new_round` needs boards that have not been shown; {remedy}")
    same = _unchanged(plan, earlier[0], history, plan.names_of(options.reuse))
    roll, kept = Roll.of(plan), [student.name for student in same.values()]
    moved = [s.name for s in roll.students if not s.missing and s.name not in same]
    moved += (s.name for s in Roll.of(earlier[0]).students if not s.missing and s.name not in kept)
    if (late := list(dict.fromkeys(moved))) and not options.resume:
        more = f" and {len(late) - _NAMED:,} more" if late[_NAMED:] else ""
        raise BadOption(
            "a site or feedback has shown some of these boards, and there are new, changed or "
            f"removed entries: {', '.join(late[:_NAMED])}{more}. Add one of these:\n"
            "  `resume` plays just those on the same boards, marks them in the grades, and leaves "
            "every other score as it is.\n"
            "  `new_round` gives everyone new boards, and so new scores."
        )
    in_time = {_work(s) for one in earlier for s in Roll.of(one).students if not s.shown_boards}

    def is_marked(student: Student) -> bool:
        if was := same.get(student.name):
            return was.shown_boards
        return not student.missing and _work(student) not in in_time

    students = [structs.replace(one, shown_boards=is_marked(one)) for one in roll.students]
    return structs.replace(roll, students=students).added_to(plan)


def _unchanged(plan: Plan, last: Plan, history: History, trusted: set[str]) -> dict[str, Student]:
    """Return, by their present names, the students of `last` whose entries have not changed."""
    students = {student.name: student for student in Roll.of(last).students}
    bots, before = {one.bot.name: one.bot for one in plan.entrants}, history.paired(last)
    same = {}
    for student in Roll.of(plan).students:
        if student.name in bots and (former := before.get(student.name)):
            was = students.get(former.bot.name)
            is_same = student.name in trusted or not history.changes(bots[student.name], former)
        else:  # It did not start, then or now. It may have waited for a library to be installed.
            was = students.get(student.name)
            is_same = was is not None and (was.digest, was.missing) == (
                student.digest,
                student.missing,
            )
        if was and is_same:
            same[student.name] = was
    return same


def _work(student: Student) -> tuple[str, str, str]:
    return student.name, student.digest, student.bot


def _share_boards(one: Plan, other: Plan) -> bool:
    if one.layouts and other.layouts:
        return not set(one.layouts).isdisjoint(other.layouts)
    return one.deal == other.deal
