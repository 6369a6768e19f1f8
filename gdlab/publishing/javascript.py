"""Write a JAX function as straight-line JavaScript, so that the maths is written only once.

Arrays, tuples and lists become arrays. Dicts and named tuples become objects.
"""

import inspect
import json
import re
from collections import Counter
from collections.abc import Callable, Iterator, Mapping, Sequence
from typing import Any

import jax
import numpy as np

from gdlab.publishing.places import PublishingError
from gdlab.publishing.primitives import Program, Term, unroll

LONGEST_EXPRESSION = 60
IDENTIFIER = re.compile(r"[A-Za-z_]\w*")
RESERVED = re.compile(
    r"arguments|case|catch|class|const|debugger|default|delete|do|enum|eval|export|extends|false"
    r"|function|implements|in|instanceof|interface|let|new|null|package|private|protected|public"
    r"|static|super|switch|this|throw|true|typeof|var|void|expectLength|roundToEven|t\d+"
)
HELPERS = {
    "expectLength": """function expectLength(array, length) {
  if (array.length !== length) throw new RangeError(`expected ${length}, got ${array.length}`);
}
""",
    "roundToEven": """function roundToEven(x) {
  return Math.abs(x % 1) === 0.5 ? 2 * Math.round(x / 2) : Math.round(x);
}
""",
}


def module(definitions: Sequence[str]) -> str:
    helpers = [code for name, code in HELPERS.items() if f"{name}(" in "".join(definitions)]
    header = (
        "// @ts-nocheck\n// Written by `gdlab reproduce` from the experiment's JAX functions.\n"
    )
    return "\n".join([header, *definitions, *helpers])


def constant(name: str, value: Any) -> str:
    """`value` is as JSON holds it."""
    return f"export const {_checked(name)} = {json.dumps(value, ensure_ascii=False)};\n"


def function(name: str, source: Callable[..., Any], *examples: Any) -> str:
    """A function for arguments shaped like the examples, with their types as JSDoc."""
    names = _parameter_names(source, len(examples))
    with jax.enable_x64(True):
        jaxpr, shapes = jax.make_jaxpr(source, return_shape=True)(*examples)
        named = [pair for each in zip(names, examples, strict=True) for pair in _leaves(*each)]
        program = Program({})
        try:
            outputs = unroll(program, jaxpr, [_elements(*pair) for pair in named])
        except PublishingError as error:
            raise PublishingError(f"cannot export {name}: {error}") from None
    statements, spell = _statements(program, [item for array in outputs for item in array.flat])
    result = _written(jax.tree.unflatten(jax.tree.structure(shapes), outputs), spell)
    # Straight-line code would ignore extra rows without a word.
    checks = [f"expectLength({path}, {len(leaf)});" for path, leaf in named if np.ndim(leaf)]
    types = [f"@param {{{_type(x)}}} {each}" for each, x in zip(names, examples, strict=True)]
    lines = [
        "/**",
        *(f" * {line}" for line in [*types, f"@returns {{{_type(shapes)}}}"]),
        " */",
        f"export function {_checked(name)}({', '.join(names)}) {{",
        *(f"  {line}" for line in [*checks, *statements, f"return {result};"]),
        "}\n",
    ]
    return "\n".join(lines)


def probes(source: Callable[..., Any], *examples: Any) -> list[tuple[Any, Any]]:
    """Arguments with JAX's answers: the examples, and two seeded variations on them."""
    random = np.random.RandomState(0)

    def varied(leaf: Any) -> np.ndarray:
        leaf = np.asarray(leaf)
        if leaf.dtype.kind != "f":
            return leaf + 1 if leaf.dtype.kind == "i" else leaf
        nudge = random.uniform(0, 0.25, leaf.shape).round(3)
        return np.where(leaf == 0, nudge, leaf * (1 + nudge))

    cases = [jax.tree.map(change, examples) for change in (np.asarray, varied, varied)]
    with jax.enable_x64(True):
        compiled = jax.jit(source)
        return [(case, compiled(*case)) for case in cases]


def _checked(name: str) -> str:
    if not IDENTIFIER.fullmatch(name) or RESERVED.fullmatch(name):
        raise PublishingError(f"{name!r} cannot be a name in JavaScript")
    return name


def _parameter_names(source: Callable[..., Any], count: int) -> list[str]:
    parameters = inspect.signature(source).parameters.values()
    names = [each.name for each in parameters if each.kind <= each.POSITIONAL_OR_KEYWORD]
    names += [f"argument{i}" for i in range(len(names), count)]
    return [f"{name}_" if RESERVED.fullmatch(name) else name for name in names[:count]]


def _fields(tree: Any) -> Mapping[Any, Any] | None:
    return tree._asdict() if hasattr(tree, "_asdict") else tree if isinstance(tree, dict) else None


def _key(key: Any) -> str:
    return str(key) if IDENTIFIER.fullmatch(str(key)) else json.dumps(str(key))


def _leaves(name: str, tree: Any) -> Iterator[tuple[str, Any]]:
    """Each array in a pytree, with the JavaScript that reaches it."""
    for keys, leaf in jax.tree.leaves_with_path(tree):
        path = name
        for key in keys:
            if isinstance(key, jax.tree_util.SequenceKey):
                path += f"[{key.idx}]"
            else:
                field = _key(key.key if isinstance(key, jax.tree_util.DictKey) else key.name)
                path += f"[{field}]" if field.startswith('"') else f".{field}"
        yield path, leaf


def _elements(path: str, leaf: Any) -> np.ndarray:
    shape = np.shape(leaf)
    terms = [Term(path + "".join(f"[{i}]" for i in index)) for index in np.ndindex(shape)]
    return np.array(terms, dtype=object).reshape(shape)


def _statements(program: Program, wanted: list[Any]) -> tuple[list[str], Callable[[Any], str]]:
    """Leave out what is not needed, and name only what is long or used twice."""
    uses = Counter(item for item in wanted if isinstance(item, Term))
    for term in reversed(program.terms.values()):
        if uses[term]:
            uses.update(operand for operand in term.operands if isinstance(operand, Term))
    statements: list[str] = []
    names: dict[Term, str] = {}
    inlined: dict[Term, str] = {}

    def spell(item: Any) -> str:
        if isinstance(item, Term):
            return names.get(item) or inlined.get(item) or item.template
        return json.dumps(np.asarray(item).item()).removesuffix(".0")

    def operand(item: Any, place: int, template: str) -> str:
        inner = item.template if isinstance(item, Term) and item in inlined else ""
        is_call = re.compile(r"[\w.]+\((\{\}|\d+|, )+\)").fullmatch
        # Brackets go only where that keeps JAX's order of operations, and so its rounding.
        binds = template in ("{} + {}", "{} - {}") and (
            inner in ("{} * {}", "{} / {}") or (place == 0 and inner in ("{} + {}", "{} - {}"))
        )
        is_single = is_call(inner) if inner else not spell(item).startswith("-")
        return spell(item) if is_single or binds or is_call(template) else f"({spell(item)})"

    for term in filter(uses.get, program.terms.values()):
        parts = [operand(item, place, term.template) for place, item in enumerate(term.operands)]
        text = term.template.format(*parts)
        if uses[term] == 1 and len(text) <= LONGEST_EXPRESSION:
            inlined[term] = text
        else:
            names[term] = f"t{len(names)}"
            statements.append(f"const {names[term]} = {text};")
    return statements, spell


def _written(tree: Any, spell: Callable[[Any], str]) -> str:
    if (fields := _fields(tree)) is not None:
        pairs = (f"{_key(key)}: {_written(item, spell)}" for key, item in fields.items())
        return f"{{ {', '.join(pairs)} }}"
    if isinstance(tree, np.ndarray):
        tree = tree.tolist()
    if isinstance(tree, list | tuple):
        return f"[{', '.join(_written(item, spell) for item in tree)}]"
    return "null" if tree is None else spell(tree)


def _type(tree: Any) -> str:
    if (fields := _fields(tree)) is not None:
        return f"{{ {', '.join(f'{_key(key)}: {_type(item)}' for key, item in fields.items())} }}"
    if isinstance(tree, list | tuple):
        types = [_type(item) for item in tree]
        return f"{types[0]}[]" if len(set(types)) == 1 else f"[{', '.join(types)}]"
    if tree is None:
        return "null"
    array = tree if hasattr(tree, "dtype") else np.asarray(tree)
    return ("boolean" if array.dtype == bool else "number") + "[]" * array.ndim
