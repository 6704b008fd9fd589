"""Files: the package's own, and reading and writing the user's."""

from pathlib import Path

from pyshape.files.delimited import csv_rows
from pyshape.files.keys import AnyOf, NearMisses, warn
from pyshape.files.records import (
    Line,
    convert,
    items_of,
    json_records,
    json_value,
    read_records,
    read_rows,
    read_table,
    read_toml,
    require_version,
)
from pyshape.files.text import (
    PathLike,
    display_name,
    lines_in,
    located,
    numbered_lines,
    read_lines,
    read_text,
    require_text,
)
from pyshape.files.writing import require_free, staged, write_file

_PACKAGE = Path(__file__).parent.parent
# A wheel carries semantics.lp and grammar/ inside the package; a checkout has them beside it.
RESOURCES = _PACKAGE if (_PACKAGE / "semantics.lp").exists() else _PACKAGE.parent
