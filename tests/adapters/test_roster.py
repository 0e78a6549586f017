import datetime

import openpyxl
import pytest

from war_protocol.command_line import UsageError
from war_protocol.options import Options
from war_server.adapters.files.roster import read_roster
from war_server.core.settings import RosterEntry

CLASS = ["Zoë Park", "Sam Lee", "Sam Lee 2"]
VARIANTS = {
    "one a line": "Zoë Park\nSam Lee\nSam Lee\n".encode(),
    "spaces and old Mac line ends": " Zoë  Park \r\rSam\xa0Lee\rSam Lee".encode(),
    "byte-order mark": "Name\r\nZoë Park\r\nSam Lee\r\nSam Lee\r\n".encode("utf-8-sig"),
    "semicolons in Windows-1252": "ID;Forename;Surname\n1;Zoë;Park\n2;Sam;Lee\n3;Sam;Lee".encode("cp1252"),
    "tabs in UTF-16": "Last name\tFirst name\nPark\tZoë\nLee\tSam\nLee\tSam".encode("utf-16"),
    "title, gaps and total": (
        "Pupils\nClass 3, autumn\n\nStudent Name,Teacher name\nZoë Park,X\n,\nSam Lee,X\nSam Lee,X\nTotal: 3,"
    ).encode(),
    "cells like footers": "Class,Name\n3 B,Zoë Park\n#1001,Sam Lee\n4 Oak,Sam Lee".encode(),
    "a number under Student": "Student,First,Last,Rank\n1,Zoë,Park,1\n2,Sam,Lee,2\n3,Sam,Lee,3".encode(),
    "a whole name beside a surname": "Student Name,Surname\nZoë Park,Park\nSam Lee,Lee\nSam Lee,Lee".encode(),
    "a title over a plain list": "Class 3B\nZoë Park\nSam Lee\nSam Lee\n3 pupils".encode(),
    "Excel's separator line": 'sep=;\nname;surname;born\n"Zoë";Park;1,5\nSam;Lee;\nSam;Lee'.encode(),
}


def read(tmp_path, data):
    (tmp_path / "roster").write_bytes(data)
    return read_roster(tmp_path / "roster", Options())


def workbook(tmp_path, *sheets):
    book = openpyxl.Workbook()
    for rows in sheets:
        sheet = book.create_sheet()
        for row in rows:
            sheet.append(row)
    book.save(tmp_path / "book.xlsx")
    return (tmp_path / "book.xlsx").read_bytes()


@pytest.mark.parametrize("variant", VARIANTS)
def test_every_ordinary_variant_gives_the_same_class(tmp_path, variant):
    assert read(tmp_path, VARIANTS[variant]) == tuple(map(RosterEntry, CLASS))


def test_a_workbook(tmp_path):
    rows = [
        ["Class 3"],
        [],
        [None, "First Name", "Last Name"],
        *([None, *name.split()[:2]] for name in CLASS),
    ]
    assert read(tmp_path, workbook(tmp_path, [["Read me"]], rows)) == tuple(map(RosterEntry, CLASS))


def test_a_pupils_own_game(tmp_path):
    (ada, ben) = read(tmp_path, b'name,ask,game,ranks,allergies\nAda,Score,Place Value,"2,5",nuts\nBen,,,,')
    assert (ada, ben) == (
        RosterEntry("Ada", "score", Options(game="place-value", ranks=(2, 5))),
        RosterEntry("Ben"),
    )


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (b"Park, Zoe\nLee, Sam", "no heading says which is the name"),
        (b"Name,Student name\nA,B", "mean the same"),
        (b"Name,game\nPark, Zoe,classic", "row 2: it has more cells"),
        (b"name,game\nAda,poker", "row 2: There is no game 'poker'"),
        (b"name,ranks\nAda,05-Jan", "row 2: the ranks seem to have become a date"),
        (b"name\n\n", "no pupils"),
        (b"PK\x03\x04 broken", "not a readable .xlsx"),
        (b"\xd0\xcf\x11\xe0 old", "old .xls"),
    ],
)
def test_an_unclear_roster_names_the_cause(tmp_path, data, cause):
    with pytest.raises(UsageError, match=cause):
        read(tmp_path, data)


def test_unclear_workbooks(tmp_path):
    with pytest.raises(UsageError, match="could each be the class"):
        read(tmp_path, workbook(tmp_path, [["Name"], ["Ada"]], [["Name"], ["Ben"]]))
    with pytest.raises(UsageError, match="become a date"):
        read(tmp_path, workbook(tmp_path, [["Name", "Ranks"], ["Ada", datetime.date(2026, 1, 5)]]))
