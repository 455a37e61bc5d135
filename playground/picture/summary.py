"""A scene in one line, for the browser's list of recent scenes."""

from dataclasses import dataclass

from core.language import later, tr, tr_count
from playground.picture import notation
from playground.scene import Assignment, Kind, Scene, assignments, names, sources, starters
from playground.training import presets

KINDS = {Kind.ONE_INPUT: later("{name} (one input)"), Kind.REGRESSION: later("{name} (regression)")}


@dataclass(frozen=True)
class Summary:
    title: str
    blank: bool  # There is nothing to come back to.
    own: bool  # Starting data would not bring these points back.
    assignment: str = ""  # Equal for a marked assignment and for anyone's work on it.
    student: str = ""


def summary(scene: Scene) -> Summary:
    if scene.assignment:
        return _of_assignment(assignments.saved(scene))
    count, source = len(scene.points.x1), sources.in_use(scene)
    own = count > 0 and not sources.untouched(scene)
    if source:
        name = tr(starters.TITLES[source.name])
        name = tr("{name}, edited", name=name) if own else name
    else:
        name = _of_points(scene)
    title = tr_count(
        "{name}: {count:,} point, {setting}",
        "{name}: {count:,} points, {setting}",
        count,
        name=name,
        setting=notation.setting(scene),
    )
    return Summary(title, not count or scene == presets.opening_scene(), own)


def _of_points(scene: Scene) -> str:
    if scene.axes[0].name == Scene().axes[0].name:
        name = tr("Your own points")
    else:
        across, up = (axis.name for axis in names.shown(scene).axes)
        name = tr("{up} against {across}", up=up, across=across)
    return tr(KINDS[scene.kind], name=name) if scene.kind in KINDS else name


def _of_assignment(assignment: Assignment) -> Summary:
    """It names no setting, as some may be hidden."""
    handed_out = assignment.mode == "working"
    title = assignment.title or tr("Assignment")
    if not handed_out:
        title = tr("{title}, your draft", title=title)
    elif assignment.student:
        title = tr("{title}, by {student}", title=title, student=assignment.student)
    identity = assignments.identity(assignment) if handed_out and assignment.marked else ""
    unstarted = handed_out and assignment.marked and not assignment.answers
    return Summary(title, unstarted, not unstarted, identity, assignments.student_key(assignment.student))
