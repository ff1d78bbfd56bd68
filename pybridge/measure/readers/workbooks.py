"""A spreadsheet as the CSV file that it would be saved as, by the library `python-calamine`."""

import csv

from pybridge.errors import BadInput
from pybridge.measure.database import Database
from pybridge.measure.readers.names import AUDIT_ID
from pybridge.measure.readers.source import File, scratch_file


def _cell(value: object) -> object:
    """A workbook stores every number as a float."""
    return int(value) if isinstance(value, float) and value.is_integer() else value


def as_csv(database: Database, file: File) -> File:
    """The only sheet that is filled, or the only one that is an audit's."""
    from python_calamine import CalamineError, CalamineWorkbook

    try:
        with file.path.open("rb") as stream, CalamineWorkbook.from_filelike(stream) as book:
            sheets = {
                name: rows
                for name in book.sheet_names
                if (rows := book.get_sheet_by_name(name, load_merged_cells=False).to_python())
            }
    except CalamineError as error:
        raise BadInput(f"{file.name} cannot be read as a spreadsheet: {error}") from None
    tables = [rows for rows in sheets.values() if any(AUDIT_ID in row for row in rows)] or [*sheets.values()]
    if len(tables) > 1:
        raise BadInput(
            f"{file.name} has the sheets {', '.join(map(repr, sheets))}: save the one meant by itself"
        )
    copy = scratch_file(database, file.name)
    with copy.path.open("w", encoding="utf-8", newline="") as out:
        csv.writer(out).writerows(map(_cell, row) for rows in tables for row in rows)
    return copy
