"""Two independent validators, from JSON text to a verdict. Both assert formats; neither fetches."""

import json
from collections.abc import Callable
from decimal import Decimal
from importlib import import_module

# Imported by name, because they are installed for this benchmark only and not for the linters.
jsonschema_rs = import_module("jsonschema_rs")
jsonschema = import_module("jsonschema")
referencing = import_module("referencing")


def first_judge(schema_text: str) -> Callable[[str], bool]:
    """Compiles a schema with jsonschema-rs. No number is rounded on its way there."""
    schema = json.loads(schema_text, parse_float=Decimal)
    validator = jsonschema_rs.validator_for(schema, validate_formats=True, offline=True)
    return lambda text: bool(validator.is_valid(json.loads(text, parse_float=Decimal)))


def second_opinion(schema_text: str, value_text: str) -> str:
    """What Python's jsonschema says. It reads fractions as doubles, and patterns as Python's."""
    schema = json.loads(schema_text)
    try:
        dialect = jsonschema.validators.validator_for(schema, jsonschema.Draft202012Validator)
        validator = dialect(
            schema, format_checker=dialect.FORMAT_CHECKER, registry=referencing.Registry()
        )
        return "valid" if validator.is_valid(json.loads(value_text)) else "invalid"
    except Exception as error:  # An odd schema can make it raise nearly anything.
        return f"no verdict ({type(error).__name__})"
