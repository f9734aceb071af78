"""Uploads become text or JSON data, or a refusal that says what to do."""

import pytest

from bot.errors import Refusal
from bot.formats.files import Decoded, check_size, decode, read_json

TEXT = "Name: Zoë D’Arcy\nScale: 2\n"


@pytest.mark.parametrize("end", ["\n", "\r\n", "\r", "\r\r\n"])
@pytest.mark.parametrize(
    "encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32"]
)
def test_any_unicode_and_line_end_reads_the_same(encoding, end):
    assert decode(TEXT.replace("\n", end).encode(encoding)) == Decoded(TEXT)


def test_accents_are_composed():
    assert decode("Zoe\u0308".encode()).text == "Zo\u00eb"


def test_a_terminals_colours_are_dropped():
    assert decode(b"\x1b[1;32mHob\x1b[0m").text == "Hob"


def test_utf_16_without_a_mark_in_another_script():
    assert decode("Ёжик +1\n".encode("utf-16-le")).text == "Ёжик +1\n"


def test_windows_1252_is_read_with_a_note():
    decoded = decode(TEXT.encode("cp1252"))
    assert decoded.text == TEXT
    assert "Windows-1252" in decoded.note.text()


@pytest.mark.parametrize(
    "text", ["", "é", "Ёжик", "太郎", "محمد", "🗡", "OTTO Müller", "BMX", "# coding: cp1252\nHob"]
)
@pytest.mark.parametrize("padding", [b"", b"\0\0", b"\x1a"])
def test_utf_8_is_read_however_short_and_however_it_begins(text, padding):
    assert decode(text.encode() + padding) == Decoded(text)


@pytest.mark.parametrize(
    "text", ["OTTO the Bold\nGifts: Élan", "BMX Zoë", "MZ\nZoë", "Name: Zoë", "# coding: utf-8\né"]
)
def test_windows_1252_is_read_however_it_begins_and_ends(text):
    decoded = decode(text.encode("cp1252"))
    assert (decoded.text, bool(decoded.note)) == (text, True)


@pytest.mark.parametrize(
    "text", ["Name,Hob" + "," * 60 + "\n", "1\t2\t0\t0\t\t\n", "=" * 70 + "Hob"]
)
@pytest.mark.parametrize("encoding", ["utf-16-le", "utf-16-be"])
def test_utf_16_without_a_mark_is_read_with_few_letters(text, encoding):
    assert decode(text.encode(encoding)) == Decoded(text)


@pytest.mark.parametrize("text", ["─" * 30 + "\nHob", "─" * 30 + " Name: Hob"])
@pytest.mark.parametrize("encoding", ["utf-16-le", "utf-16-be"])
def test_utf_16_that_would_be_read_in_the_wrong_byte_order_is_refused(text, encoding):
    with pytest.raises(Refusal, match=r"can't tell its encoding\. Save it again as UTF-8"):
        decode(text.encode(encoding))


@pytest.mark.parametrize("encoding", ["utf-8", "cp1252"])
def test_an_accent_at_the_end_of_the_largest_file_is_read(encoding):
    text = "Name: Hob\n" * 800_000 + TEXT
    decoded = decode(text.encode(encoding))
    assert decoded.text.endswith(TEXT)
    assert bool(decoded.note) == (encoding == "cp1252")


@pytest.mark.parametrize(
    ("data", "named"),
    [
        (b"%PDF-1.7\n", "PDF"),
        (b"\x89PNG\r\n\x1a\n", "picture"),
        (b"\xff\xd8\xff\xe0", "picture"),
        (b"RIFF\n\0\0\0WEBP", "picture"),
        (b"{\\rtf1\\ansi Name}", "RTF"),
        (b"PK\x03\x04\x14\0[Content_Types].xml", "word processor"),
        (b"\xd0\xcf\x11\xe0\xa1\xb1", "word processor"),
        (b"PK\x03\x04\x14\0sheet.txt", "zip"),
        (b"<!DOCTYPE html><html>", "web page"),
        (bytes(range(1, 128)), "isn't text"),
        (TEXT.encode("utf-16")[:-1], "damaged"),
    ],
)
def test_what_is_not_text_is_named(data, named):
    with pytest.raises(Refusal, match=named):
        decode(data)


def test_the_size_limit_is_named():
    check_size(256 * 1024)
    with pytest.raises(Refusal, match="257 KB, and the limit is 256 KB"):
        check_size(256 * 1024 + 1)
    with pytest.raises(Refusal, match="limit is 8 MB"):
        check_size(9 * 2**20, 8 * 2**20)


@pytest.mark.parametrize(
    ("name", "said"),
    [
        ("Hob v1.2.PDF", "a PDF. Copy its text"),
        ("IMG_1.heic", "a picture"),
        ("hob.docx", "word processor"),
        ("hob.pdf.txt", "Send a smaller file"),
        ("pdf", "Send a smaller file"),
    ],
)
def test_a_file_too_large_to_open_is_judged_by_its_name(name, said):
    check_size(1, name=name)
    with pytest.raises(Refusal, match=said):
        check_size(2**20, name=name)


def test_json_within_the_limits_is_read():
    text = '{"a": {"a": "[[\\"{"}, "b": [{"a": 1}, {"a": "\\ud83d\\udde1"}]}'
    assert read_json(text) == {"a": {"a": '[["{'}, "b": [{"a": 1}, {"a": "🗡"}]}
    assert str(read_json("[" * 32 + "]" * 32)).count("[") == 32


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("\n" + "[" * 33 + "]" * 33, "limit of 32"),
        ('{"a": 1,\n"\\u0061": 2}', "“a” a second time"),
        ("[1,\nNaN]", "NaN"),
        ("[1,\n1e999]", "1e999"),
        ("[1,\n" + "9" * 5000 + "]", "too large"),
        ('[1,\n"\\ud83d"]', "half of a character"),
        ('{"a": 1\n"b": 2}', "column 1"),
    ],
    ids=range(7),
)
def test_bad_json_is_refused_by_line(text, cause):
    with pytest.raises(Refusal, match=f"Line 2 .*{cause}"):
        read_json(text)
