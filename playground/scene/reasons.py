"""Why a value was refused, in the playground's own words."""

from pydantic import ValidationError
from pydantic_core import ErrorDetails

from core import UserError
from core.language import later, later_as, one_of, tr, tr_as
from playground.scene import limits

# Any other field goes by its name in the file.
FIELDS = {
    "x1": later("a point's place"),
    "x2": later("a point's place"),
    "spots": later("a point's place"),
    "label": later("a point's class"),
    "classes": later("a class's name"),
    "name": later("a name"),
    "low": later("the start of an axis"),
    "high": later("the end of an axis"),
    "degree": later("the degree"),
    "lam": "λ",
    "alpha": "α",
    "max_iter": later("the iteration limit"),
    "question": later("the question"),
    "student": later("your name"),
}
ENTRIES = dict.fromkeys(("x1", "x2", "label", "role", "spots", "erase"), later_as("counted", "points")) | {
    "classes": later_as("counted", "classes"),
    "axes": later_as("counted", "axes"),
    "parts": later_as("counted", "parts"),
    "panels": later_as("counted", "panels"),
    "sketch": later_as("counted", "lines in a sketch"),
    "edits": later_as("counted", "edits at once"),
}
# By pydantic's name for the error or, failing that, the first word of its name.
FAULTS = {
    "missing": later("{field} is missing"),
    "extra_forbidden": later("{field} is not part of a scene"),
    "string_too_short": later("{field} cannot be empty"),
    "string_too_long": later("{field} can have at most {max_length:,} characters"),
    "greater_than": later("{field} must be above {gt:,}"),
    "greater_than_equal": later("{field} must be at least {ge:,}"),
    "less_than": later("{field} must be below {lt:,}"),
    "less_than_equal": later("{field} must be at most {le:,}"),
    "literal_error": later("{field} must be {expected}"),
    "enum": later("{field} must be {expected}"),
    "finite_number": later("{field} must be a finite number"),
    "float": later("{field} must be a number"),
    "int": later("{field} must be a whole number"),
    "bool": later("{field} must be true or false"),
    "string": later("{field} must be text"),
    "tuple": later("{field} must be a list"),
}
OTHER_FAULT = later("{field} is not in the form that a scene has")


def reason(error: UserError | ValidationError) -> str:
    """One sentence, which does not echo the value."""
    if not isinstance(error, ValidationError):
        return str(error)
    cause = _cause(error.errors(include_url=False, include_input=False)[0])
    return tr("{sentence}.", sentence=(cause[0].upper() if cause[0].isascii() else cause[0]) + cause[1:])


def _cause(error: ErrorDetails) -> str:
    kind = error["type"]
    context = {name: _plain(value) for name, value in error.get("ctx", {}).items()}
    if kind == "value_error":
        return str(context["error"])
    field = next((part for part in reversed(error["loc"]) if isinstance(part, str) and part != "[key]"), "")
    quoted = f"“{field[: limits.MAX_NAME]}”" if field else tr_as("a value", "it")
    if kind in ("too_long", "too_short"):
        entries = (
            tr_as("counted", ENTRIES[field]) if field in ENTRIES else tr("entries in {field}", field=quoted)
        )
        if kind == "too_long":
            return tr("there can be at most {max_length:,} {entries}", entries=entries, **context)
        return tr("there must be at least {min_length} {entries}", entries=entries, **context)
    if "expected" in context:  # pydantic lists them in English.
        context["expected"] = one_of(str(context["expected"]).split(" or "))
    fault = FAULTS.get(kind) or FAULTS.get(kind.partition("_")[0], OTHER_FAULT)
    # These are about the field as a whole, and not about one value in it.
    whole = kind in ("missing", "extra_forbidden", "tuple_type")
    return tr(fault, field=quoted if whole or field not in FIELDS else tr(FIELDS[field]), **context)


def _plain(value: object) -> object:
    return int(value) if isinstance(value, float) and value.is_integer() else value
