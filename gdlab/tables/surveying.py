"""Read a table until every column is understood, and hand its rows to a function as numbers.

The first block of rows suggests an encoding, and the rows are encoded while they are tallied. If
the whole table agrees with that draft, one pass was enough.
"""

from collections.abc import Callable, Generator, Iterable, Iterator, Sequence
from contextlib import suppress
from itertools import chain, islice, takewhile
from typing import Any, NamedTuple

import numpy as np

from gdlab.tables.cells import Rows, read_cells
from gdlab.tables.encoding import Encoding
from gdlab.tables.kinds import is_id
from gdlab.tables.notes import column_notes, row_notes
from gdlab.tables.outline import Outline
from gdlab.tables.selection import Selection, decide, has_classes
from gdlab.tables.spellings import match_labels
from gdlab.tables.stand_ins import refuse_stand_ins
from gdlab.tables.table import DataError, slices
from gdlab.tables.tally import Tally

Blocks = Iterator[tuple[np.ndarray, np.ndarray]]  # of X and y


class Survey(NamedTuple):
    encoding: Encoding
    left_out: dict[str, str]
    notes: list[str]
    result: Any  # what `consume` made of the rows


def survey(selection: Selection, consume: Callable[[Blocks, Encoding], Any]) -> Survey:
    """`consume` is called again, with the right rows, if it was first given a wrong draft."""
    table, columns = selection.table, [selection.target, *selection.features]
    first = Pass(selection, {i: Tally(i in selection.categories) for i in columns})
    first = first.corrected()  # units show at once, and need not cost a whole pass
    draft = result = None
    with suppress(DataError):  # the first rows may not be enough to go on
        draft = decide(selection, first.tallies)[0]
    if draft:
        later = takewhile(lambda _: first.can_encode(draft), first.rest)
        result = consume(first.encoded(chain(first.head, later), draft), draft)

    last = first.finished()
    totals = last.outline.totals()
    last = last.corrected(totals[0]).finished()
    encoding, left_out = decide(selection, last.tallies)
    if "none" not in encoding.missing:
        numbers = [last.places[each.name] for each in encoding.numbers]
        numbers = columns[:1] * (not encoding.classes) + numbers
        refuse_stand_ins(table, {i: last.tallies[i] for i in numbers}, last.rows())
    shapes = [e and (e.names, e.gaps, e.categories, e.classes) for e in (draft, encoding)]
    if not (draft and shapes[0] == shapes[1] and last is first and first.can_encode(draft)):
        result = consume(last.encoded(last.rows(), encoding), encoding)
    by_name = {table.columns[i]: tally for i, tally in last.tallies.items()}
    notes = row_notes(by_name[encoding.target], totals, table.unit)
    return Survey(encoding, left_out, notes + column_notes(encoding, by_name, table.unit), result)


class Pass:
    """It tallies the first block at once, as `head`, and each of the `rest` as it is asked for."""

    def __init__(
        self, selection: Selection, tallies: dict[int, Tally], totals: Sequence[int] = ()
    ) -> None:
        self.selection, self.tallies, self.totals = selection, tallies, totals
        self.places = {name: i for i, name in enumerate(selection.table.columns)}
        self.outline, self.blocks = Outline(), 0
        self.rest = self.rows(tally=True)
        self.head = list(islice(self.rest, 1))

    def rows(self, tally: bool = False) -> Generator[Rows, None, None]:
        """The rows that have a target and are not totals."""
        table, goal, features, _, codes, *_ = self.selection
        measures = [i for i, t in self.tallies.items() if i not in codes and not is_id(table, i, t)]
        for block in table.blocks([i for i, each in self.tallies.items() if each.as_text]):
            if self.totals:
                block = block.take(np.flatnonzero(~np.isin(block.lines, self.totals)))
            cells = {
                i: read_cells(block.columns[i], table.decimal, table.options.markers, each.unit)
                for i, each in self.tallies.items()
            }
            if tally:
                self.outline.add(block, {i: cells[i] for i in measures if not self.totals})
                self.tallies[goal].add(cells[goal], block.lines)
            values, labels, *_ = cells[goal]
            is_blank = (
                labels.is_null() if labels is not None and goal in codes else np.isnan(values)
            )
            lines, rows = block.lines, np.flatnonzero(~np.asarray(is_blank))
            if len(rows) < len(lines):
                cells, lines = {i: each.take(rows) for i, each in cells.items()}, lines[rows]
            if len(rows):
                self.blocks += tally
                for i in features if tally else ():
                    self.tallies[i].add(cells[i], lines)
            yield cells, lines

    def encoded(self, rows: Iterable[Rows], encoding: Encoding) -> Blocks:
        for cells, lines in rows:
            for part in slices(len(lines), len(encoding.names)):
                readings = {name: cells[self.places[name]].take(part) for name in encoding.columns}
                y, labels, *_ = cells[self.selection.target].take(part)
                if labels is not None and encoding.classes:
                    y = match_labels(labels, [*map(str, encoding.classes)]).to_numpy()
                yield encoding.encode(readings, len(y)), y.astype(float)

    def can_encode(self, draft: Encoding) -> bool:
        """A blank needs the mean of the whole column, and a category needs its spellings."""
        gappy = (self.tallies[self.places[each.name]].gaps.count for each in draft.numbers)
        unspelt = (self.tallies[self.places[each.name]].unspelt for each in draft.categories)
        return self.blocks == 1 or not (any(gappy) or any(unspelt))

    def corrected(self, totals: Sequence[int] = ()) -> "Pass":
        """This pass, or a new one if it has read a column wrongly or counted totals as data."""
        right = {i: tally.right_reading() for i, tally in self.tallies.items()}
        is_right = all(right[i] == (t.as_text, t.unit) for i, t in self.tallies.items())
        table, goal, _, _, codes, _, allow_classes = self.selection
        if allow_classes and goal not in codes and has_classes(table, goal, self.tallies[goal]):
            codes = codes | {goal}
        elif is_right and not totals:
            return self
        self.rest.close()
        tallies = {i: Tally(i in codes, *right[i]) for i in right}
        return Pass(self.selection._replace(categories=codes), tallies, totals or self.totals)

    def finished(self) -> "Pass":
        for _ in self.rest:
            pass
        return self if (right := self.corrected()) is self else right.finished()
