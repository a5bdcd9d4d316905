import re

import pytest

from maps.errors import BadFile, BadRequest
from profiles.study.choices_csv import read_choices
from profiles.study.spreadsheet import written

CLEAN = """person,task,rank,time_min,price
Zoë,1,1,12.5,2400
Zoë,1,2,-3,4000
Zoë,10,2,7,1
Zoë,10,1,8,2
Zoë,10,2,6,3
"""
HEADER, *ROWS = CLEAN.splitlines()
EXPECTED = {
    "Zoë": [([[2400, 12.5], [4000, -3]], [1, 2]), ([[2, 8], [1, 7], [3, 6]], [1, 2, 2])],
}
EUROPEAN = CLEAN.replace(",", ";").replace(".", ",")


@pytest.fixture
def read(tmp_path):
    def read(data, **options):
        file = tmp_path / "choices.csv"
        file.write_bytes(data if isinstance(data, bytes) else data.encode())
        return read_choices(file, **options)

    return read


def plain(answers):
    return {
        who: [(task.features.tolist(), task.ranks) for task in tasks]
        for who, tasks in answers.people.items()
    }


@pytest.mark.parametrize(
    "saved",
    [
        CLEAN,
        CLEAN.replace("\n", "\r\n").encode("utf-8-sig"),
        CLEAN.replace("\n", "\r"),
        CLEAN.replace(",", "\t").encode("utf-16"),
        CLEAN.replace(",", ", "),
        CLEAN.replace("\n", ",\n") + ",,,,,\n\n",
        CLEAN.replace("2400", '"2,400"').replace("-3", "−3").replace("4000", "4E+03"),
        CLEAN.replace("12.5", '"12,5"'),
        CLEAN.replace("7,1", "7,TRUE"),
        EUROPEAN,
        EUROPEAN.replace("2400", "2.400").replace("4000", "4\u00a0000,00"),
        "sep=;\n" + EUROPEAN,
        "Trips, 2027\n\n" + CLEAN.replace(HEADER, "Person ,TASK,Rank,Time (min),Price"),
        "\n".join([HEADER, *ROWS[::-1]]),
        "\n".join([HEADER, *ROWS[:2], HEADER, *ROWS[2:]]),
        "\n".join(",".join(line.split(",")[::-1]) for line in CLEAN.splitlines()),
        "\n".join([f",{HEADER}", *(f"{at},{row}" for at, row in enumerate(ROWS))]),
    ],
)
def test_a_file_as_spreadsheets_save_it_reads_the_same(read, saved):
    answers, texts = read(saved)
    assert (plain(answers), answers.columns.names, texts) == (EXPECTED, ("price", "time_min"), [])


@pytest.mark.parametrize(
    ("saved", "message"),
    [
        ("", "no header row with these columns: person, task, rank"),
        (CLEAN.replace("rank", "choice"), "these columns: rank."),
        (HEADER, "no rows below"),
        ("person,task,rank\na,1,1\na,1,2", "0 columns of costs"),
        (CLEAN.replace("price", "Time min"), "row 1: 2 columns are called time_min"),
        (CLEAN.replace("4000", ""), "row 3: price is empty"),
        (CLEAN.replace(",4000", ""), "row 3: price is empty"),
        ("Title\n\n" + CLEAN.replace("4000", "n/a"), "row 5: price is 'n/a'"),
        (CLEAN.replace("4000", "nan"), "row 3: price is 'nan'"),
        (CLEAN.replace("4000", "1e999"), "row 3: price is 1e999"),
        (CLEAN.replace("12.5", "12,5"), "row 2: it has 6 cells"),
        (CLEAN.replace(",price", ","), "row 2: column 5 holds '2400', but has no name"),
        (CLEAN.replace("Zoë,1,2", ",1,2"), "row 3: person is empty"),
        (CLEAN.replace("Zoë,1,2", "Zoë,1,0"), "row 3: rank is 0"),
        (CLEAN.replace("Zoë,1,2", "Zoe,1,2"), "row 3: a task needs 2 to 100 rows"),
        (CLEAN.replace(",7,", ',"7,5",'), "row 4: time_min is '7,5'"),
        (EUROPEAN.replace("12,5", "1.234"), "row 2: time_min is 1.234, which may have"),
        (CLEAN.encode("cp1252"), "row 2: this is not UTF-8"),
        (b"PK\x03\x04", "Save the sheet as CSV"),
        (re.sub(r",(\d+)\n", r",€\1\n", CLEAN), "row 2: price is '€2400'"),
        (re.sub(r",(\d+)\n", r",\1%\n", CLEAN), "row 2: price is '2400%'"),
    ],
)
def test_anything_else_names_the_row_and_the_cause(read, saved, message):
    with pytest.raises(BadFile, match=re.escape(message)):
        read(saved)


def test_a_column_of_words_is_left_out_and_named(read):
    answers, texts = read("\n".join([f"{HEADER},Remarks", *(f"{row},line A" for row in ROWS)]))
    assert (plain(answers), texts) == (EXPECTED, ["remarks"])


def test_columns_can_be_ignored_or_made_benefits(read):
    answers, _ = read(CLEAN, ignored=["Time min"], benefits=["price"])
    assert answers.people["Zoë"][0].features.tolist() == [[-2400], [-4000]]
    with pytest.raises(BadRequest, match="no column 'cost'"):
        read(CLEAN, benefits=["cost"])


def test_byways_features_are_known_by_name_unless_they_are_negative(read):
    routes = CLEAN.replace("price", "signals")
    assert read(routes.replace("-3", "3"))[0].columns.are_byways
    assert not read(routes)[0].columns.are_byways


def test_text_that_is_written_stays_text():
    assert written([["=1+1", "a,\x1b[2J", -1.5, None]]) == b'\'=1+1,"a,[2J",-1.5,\n'
