"""A scene in one line, for the browser's list of recent scenes."""

from dataclasses import dataclass

from playground.picture import notation
from playground.scene import Assignment, Kind, Scene, assignments, sources, starters
from playground.training import presets

KINDS = {Kind.CLASSIFICATION: "", Kind.ONE_INPUT: " (one input)", Kind.REGRESSION: " (regression)"}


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
    across, up = (axis.name for axis in scene.axes)
    if source:
        name = starters.TITLES[source.name] + ", edited" * own
    else:
        name = "Your own points" if across == Scene().axes[0].name else f"{up} against {across}"
    name += KINDS[scene.kind] * (not source)
    title = f"{name}: {count:,} point{'s' * (count != 1)}, {notation.setting(scene)}"
    return Summary(title, not count or scene == presets.opening_scene(), own)


def _of_assignment(assignment: Assignment) -> Summary:
    """It names no setting, as some may be hidden."""
    handed_out = assignment.mode == "working"
    whose = (assignment.student and f", by {assignment.student}") if handed_out else ", your draft"
    identity = assignments.identity(assignment) if handed_out and assignment.marked else ""
    unstarted = handed_out and assignment.marked and not assignment.answers
    title, student = (assignment.title or "Assignment") + whose, assignments.student_key(assignment.student)
    return Summary(title, unstarted, not unstarted, identity, student)
