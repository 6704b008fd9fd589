"""Names the files that people give in the place of text, by their first bytes."""

import re

_SAVE_AS_CSV = 'save it as "CSV UTF-8"'
_SPREADSHEET = f"a spreadsheet, not text; {_SAVE_AS_CSV}"
_SPREADSHEET_SUFFIXES = (".xlsx", ".xlsm", ".xlsb", ".xls", ".ods", ".numbers")
_ZIP, _OFFICE = rb"PK\x03\x04", rb"\xd0\xcf\x11\xe0"
_KINDS = {
    _ZIP: f"a zip archive or a spreadsheet, not text; unpack it, or {_SAVE_AS_CSV}",
    _OFFICE: f"an Office document or spreadsheet, not text; {_SAVE_AS_CSV}",
    rb"\x89PNG|\xff\xd8\xff|GIF8[79]a|RIFF....WEBP|II\*\0|MM\0\*|BM....\0\0|<svg\b"
    rb"|....ftyp(avif|heic)": "a picture, not text; one is read only as a world, from a file whose "
    "name ends in .svg, .png, .jpg or .webp",
    rb"%PDF-": "a PDF document, not text",
    rb"PAR1\x15": "Parquet, which is read only for rows or worlds, from a plain file by its name",
    rb"\x1f\x8b": "compressed with gzip; unpack it, or end its name in .gz",
    rb"\x93NUMPY": "an array of NumPy's, not text",
}


def other_kind(name: str, first_line: str) -> str:
    """What a file is, and what to do about it; empty if it may be text."""
    start = first_line[:16].encode(errors="surrogateescape")
    for signature, kind in _KINDS.items():
        if re.match(signature, start, re.DOTALL):
            is_sheet = signature in (_ZIP, _OFFICE) and name.lower().endswith(_SPREADSHEET_SUFFIXES)
            return _SPREADSHEET if is_sheet else kind
    return ""
