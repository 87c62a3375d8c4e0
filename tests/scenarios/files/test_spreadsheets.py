"""Rosters as game masters keep them: whole sheets, in spreadsheets of any shape."""

import json

import pytest
import xlsxwriter
from odf.opendocument import OpenDocumentSpreadsheet
from odf.table import Table, TableCell, TableRow
from odf.text import P

from rixe.scenarios import load
from rixe.sim.interface import catalogue
from support import DATA
from support.files import fight, mistake, write

CASES = DATA / "cases" / "files"
ROWS = [["Nom", "Joueur", "COR", "Fuit à", "Armes"], ["Maëlle", "Zoé", 7, 0.25, "mace, dagger"], ["Osk", "", 4, "", ""]]
PARTY = [
    {"name": "Maëlle", "Joueur": "Zoé", "stats": {"COR": 7}, "flee_at": 0.25, "weapons": ["mace", "dagger"]},
    {"name": "Osk", "stats": {"COR": 4}},
]


def party_of(path, system="rpg2"):
    scenario = load(fight(system=system), party=path)
    return [scenario.fighters[index].spec for index in scenario.members(0)]


def as_xlsx(path, sheets):
    with xlsxwriter.Workbook(path) as book:
        for name, rows in sheets.items():
            sheet = book.add_worksheet(name)
            for number, row in enumerate(rows):
                sheet.write_row(number, 0, row)
    return path


def as_ods(path, sheets):
    book = OpenDocumentSpreadsheet()
    for name, rows in sheets.items():
        book.spreadsheet.addElement(table := Table(name=name))
        for row in rows:
            table.addElement(line := TableRow())
            for value in row:
                typed = {"valuetype": "string"} if isinstance(value, str) else {"valuetype": "float", "value": value}
                line.addElement(cell := TableCell(**typed))
                cell.addElement(P(text=str(value)))
    book.save(str(path))
    return path


def as_csv(path, sheets):
    return write(path.parent, path.name, "\n".join(";".join(map(str, row)) for row in sheets["PJ"]))


SAVERS = {"p.xlsx": as_xlsx, "p.ods": as_ods, "p.csv": as_csv}
TURNED = [list(row) for row in zip(*ROWS, strict=True)]
SHAPES = {
    "rows": ROWS,
    "a title above": [["Mon groupe"], [], *ROWS],
    "a margin": [["", *row] for row in ROWS],
    "columns": TURNED,
    "columns with sections": [["Mon groupe", "", ""], *TURNED[:2], ["Attributs", "", ""], *TURNED[2:]],
    "columns, the name second": [TURNED[1], TURNED[0], *TURNED[2:]],
    "columns, an empty corner": [["", *TURNED[0][1:]], *TURNED[1:]],
}


@pytest.mark.parametrize("name", SAVERS)
@pytest.mark.parametrize("shape", SHAPES)
def test_every_shape_of_sheet_gives_the_party(tmp_path, name, shape):
    scenario = load(fight(), party=SAVERS[name](tmp_path / name, {"PJ": SHAPES[shape]}))
    assert (scenario.document(), scenario.warnings) == (load(fight(PARTY)).document(), ())


def test_a_workbook_with_two_rosters_needs_its_sheet_named(tmp_path):
    path = as_xlsx(tmp_path / "p.xlsx", {"Notes": [["Friday"]], "PJ": ROWS, "PNJ": [["name", "COR"], ["Orc", 9]]})
    assert "p.xlsx#PJ" in mistake(fight(), party=path)
    assert [spec.name for spec in party_of(f"{path}#pnj")] == ["Orc"]
    assert load(fight([{"like": f"{path}#PNJ#Orc"}])).fighters[0].spec.stats.COR == 9
    assert 'no sheet "Orcs"' in mistake(fight(), party=f"{path}#Orcs")


def test_a_workbook_names_the_line_of_a_mistake(tmp_path):
    path = as_xlsx(tmp_path / "p.xlsx", {"PJ": [[], [], ["name", "COR"], ["Ann", "high"]]})
    assert "p.xlsx, line 4" in mistake(fight(), party=path)
    assert "cannot be read as a workbook" in mistake(fight(), party=write(tmp_path, "q.xlsx", "name\nAnn"))


def test_a_workbook_keeps_percentages_as_fractions(tmp_path):
    def book(hp):
        return as_xlsx(tmp_path / "p.xlsx", {"PJ": [["name", "COR", "hp"], ["Ann", 8, hp]]})

    assert [party_of(book(hp))[0].hp for hp in (0.5, 5)] == [12, 5]
    assert "1 and 100% alike" in mistake(fight(), party=book(1))


def test_a_column_for_each_fighter_where_skills_are_named_freely():
    aldric, maelle = party_of(CASES / "transposed-fluid.csv", "fluid")
    assert (aldric.stats.FOR, aldric.skills, maelle.name, maelle.stats.AGI) == (7, {"sword": 3}, "Maelle", 8)


@pytest.mark.parametrize("system", catalogue.SYSTEMS)
def test_hit_points_may_be_a_percentage(tmp_path, system):
    path = write(tmp_path, "p.csv", "name,max_hp,hp\nAnn,9,100%\nBea,9,50 %")
    assert [spec.hp for spec in party_of(path, system)] == [9, 5]


def test_cells_are_read_by_the_type_of_their_column(tmp_path):
    assert party_of(CASES / "hp-percent.csv")[0].hp == 21
    percentages = (CASES / "systmj-percentages.csv").read_text(encoding="utf-8")
    (spec,) = party_of(write(tmp_path, "p.csv", percentages.replace("100%", "99%")), "systmj")
    assert (spec.stats.FOR, spec.skills.detection) == (70, 99)
    assert "Write 99 or less" in mistake(fight(system="systmj"), party=CASES / "systmj-percentages.csv")
    assert '"100%" will not do here' in mistake(fight(), party=write(tmp_path, "p.csv", "name,COR\nAnn,100%"))


@pytest.mark.parametrize("system", catalogue.SYSTEMS)
def test_a_number_is_armour_as_it_is_in_toml(tmp_path, system):
    (spec,) = party_of(write(tmp_path, "p.csv", "name,armour\nA,2"), system)
    assert spec == load(fight([{"name": "A", "armour": 2}], system=system)).fighters[0].spec


def test_titles_totals_and_comments_are_skipped_with_a_notice(tmp_path):
    scenario = load(fight(), party=CASES / "phantom-rows.csv")
    assert [fighter.name for fighter in scenario.fighters] == ["Aldric", "Bob"]
    reasons = ['2: "Players" has no figure', '4: "# Osk" was skipped as a comment', '5: "Total" was', '6: "Updated']
    assert [reason in notice for reason, notice in zip(reasons, scenario.warnings, strict=True)] == [True] * 4
    assert len(party_of(write(tmp_path, "p.csv", "name,COR\nMean Joe,5\nMoyenne du groupe,5\nby Paul"))) == 1
    assert len(party_of(write(tmp_path, "p.csv", "name,player\nAnn,Zoé\nBea,"))) == 2


def test_naming_a_member_again_warns_and_member_changes_her(tmp_path):
    twins = load(CASES / "roster-member-repeated.toml")
    assert 'member = "Ysolde"' in "".join(twins.warnings)
    write(tmp_path, "groupe.toml", (CASES / "groupe.toml").read_bytes())
    text = (CASES / "roster-member-repeated.toml").read_text(encoding="utf-8")
    scenario = load(write(tmp_path, "f.toml", text.replace('nom = "Ysolde"', 'membre = "ysolde"')))
    ysolde = scenario.fighters[2].spec
    assert (len(scenario.members(0)), ysolde.name, ysolde.state.hp, ysolde.stats.POU) == (4, "Ysolde", 4, 8)
    assert scenario.warnings == ()
    assert 'mean "Ysolde"' in mistake(write(tmp_path, "f.toml", text.replace('nom = "Ysolde"', 'membre = "Isolde"')))


def test_a_folder_of_actors_is_a_roster(tmp_path):
    for name, body in (("Ilka", 4), ("Oren", 2)):
        actor = {"name": name, "type": "character", "system": {"attributes": {"body": {"value": body}}}, "items": []}
        write(tmp_path, f"fvtt-Actor-{name}.json", json.dumps(actor))
    assert [(spec.name, spec.stats.PHY) for spec in party_of(tmp_path, "degenesis")] == [("Ilka", 4), ("Oren", 2)]
    assert len(load(fight(system="degenesis"), party=tmp_path).files) == 2
    assert "no Foundry actors of this system" in mistake(fight(), party=tmp_path / "fvtt-Actor-Ilka.json")
    assert "not a Foundry actor" in mistake(fight(system="degenesis"), party=write(tmp_path, "x.json", "[1"))
