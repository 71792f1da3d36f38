"""Keep an entry off boards that were shown before it came, unless the teacher says otherwise."""

from msgspec import structs

from arena.contest.ledger import Ledger
from arena.contest.options import ContestOptions
from arena.contest.students import Roll
from arena.game import BadOption
from arena.runs import History, Plan, RunKind

_NAMED = 3


def with_late_entries_marked(
    plan: Plan, options: ContestOptions, history: History, ledger: Ledger
) -> Plan:
    """Mark each entry that came, or changed, after a site or feedback showed some of its boards.

    Raises `BadOption` if there is a new such entry, unless the teacher has given `resume`.
    """
    contests = (run.plan for run in history.runs if run.plan.kind is RunKind.CONTEST)
    earlier = [one for one in contests if _share_boards(one, plan)]
    if all(one.seed not in ledger.shown_seeds and Roll.of(one).has_ledger for one in earlier):
        return plan
    if options.new_round:
        remedy = "give other layouts in `boards_from`" if plan.layouts else "give another `seed`"
        raise BadOption(f"`new_round` needs boards that have not been shown; {remedy}")
    late, marked = _late_entries(plan, earlier[0], history, plan.names_of(options.reuse))
    if late and not options.resume:
        more = f" and {len(late) - _NAMED:,} more" if late[_NAMED:] else ""
        raise BadOption(
            "a site or feedback has shown some of these boards, and there are new or changed "
            f"entries: {', '.join(late[:_NAMED])}{more}. Add one of these:\n"
            "  `resume` plays just those on the same boards, marks them in the grades, and leaves "
            "every other score as it is.\n"
            "  `new_round` gives everyone new boards, and so new scores."
        )
    roll = Roll.of(plan)
    students = [structs.replace(s, shown_boards=s.name in (*late, *marked)) for s in roll.students]
    return structs.replace(roll, students=students).added_to(plan)


def _late_entries(
    plan: Plan, last: Plan, history: History, trusted: set[str]
) -> tuple[list[str], list[str]]:
    """Return the entries that are new or changed since `last`, and the others that it marked."""
    students, before = (
        {student.name: student for student in Roll.of(last).students},
        history.paired(last),
    )
    bots = {entrant.bot.name: entrant.bot for entrant in plan.entrants}
    late, marked = [], []
    for student in (student for student in Roll.of(plan).students if student.name in bots):
        if former := before.get(student.name):
            was = students.get(former.bot.name)
            is_same = student.name in trusted or not history.changes(bots[student.name], former)
        else:  # It may have waited for a library to be installed.
            was = students.get(student.name)
            is_same = was is not None and was.digest == student.digest
        if not (was and is_same):
            late.append(student.name)
        elif was.shown_boards:
            marked.append(student.name)
    return late, marked


def _share_boards(one: Plan, other: Plan) -> bool:
    if one.layouts and other.layouts:
        return not set(one.layouts).isdisjoint(other.layouts)
    return one.deal == other.deal
