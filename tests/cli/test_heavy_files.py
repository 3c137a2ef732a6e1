"""Files of a few kilobytes that ask for gigabytes."""

import zipfile

import pytest
import xlwt

SHEET = 'xmlns="http://schemas.openxmlformats.org/spreadsheetml/2006/main"'
RELATIONS = "http://schemas.openxmlformats.org/officeDocument/2006/relationships"
OPEN_DOCUMENT = "urn:oasis:names:tc:opendocument:xmlns"


def zipped(path, files):
    with zipfile.ZipFile(path, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, text in files.items():
            archive.writestr(name, text)
    return path


def xlsx(path, cells, shared=""):
    rows = "".join(f'<row r="{n}"><c r="A{n}" {cell}</c></row>' for n, cell in enumerate(cells, 1))
    relation = f'<Relationship Id="r" Type="{RELATIONS}/worksheet" Target="worksheets/sheet1.xml"/>'
    book = f'<Relationship Id="b" Type="{RELATIONS}/officeDocument" Target="xl/workbook.xml"/>'
    return zipped(
        path,
        {
            "[Content_Types].xml": "<Types/>",
            "_rels/.rels": f"<Relationships>{book}</Relationships>",
            "xl/workbook.xml": f'<workbook {SHEET} xmlns:r="{RELATIONS}"><sheets>'
            '<sheet name="Dice" sheetId="1" r:id="r"/></sheets></workbook>',
            "xl/_rels/workbook.xml.rels": f"<Relationships>{relation}</Relationships>",
            "xl/sharedStrings.xml": f"<sst {SHEET}><si><t>{shared}</t></si></sst>",
            "xl/styles.xml": f'<styleSheet {SHEET}><cellXfs><xf numFmtId="0"/>'
            '<xf numFmtId="46"/></cellXfs></styleSheet>',
            "xl/worksheets/sheet1.xml": f"<worksheet {SHEET}><sheetData>{rows}</sheetData>"
            "</worksheet>",
        },
    )


def shared_note(folder):
    return xlsx(folder / "a.xlsx", ['t="s"><v>0</v>'] * 40_000, shared="note " * 6_000)


def repeated_cell(folder):
    spaces = " ".join(
        f'xmlns:{each}="{OPEN_DOCUMENT}:{each}:1.0"' for each in ("office", "table", "text")
    )
    content = (
        f"<office:document-content {spaces}><office:body><office:spreadsheet>"
        '<table:table table:name="A"><table:table-row table:number-rows-repeated="500">'
        '<table:table-cell table:number-columns-repeated="100" office:value-type="string">'
        f"<text:p>{'note ' * 6_000}</text:p></table:table-cell></table:table-row></table:table>"
        "</office:spreadsheet></office:body></office:document-content>"
    )
    return zipped(
        folder / "a.ods",
        {
            "mimetype": "application/vnd.oasis.opendocument.spreadsheet",
            "META-INF/manifest.xml": "<manifest/>",
            "content.xml": content,
        },
    )


def far_cell(folder):
    sheet = (book := xlwt.Workbook()).add_sheet("Dice")
    sheet.write(0, 0, 1)
    sheet.write(65_535, 255, 6)
    book.save(folder / "a.xls")
    return folder / "a.xls"


@pytest.mark.parametrize("make", [shared_note, repeated_cell, far_cell])
def test_a_workbook_that_swells_is_refused_at_the_limit(cli, tmp_path, make):
    assert "over 256 MiB of memory" in cli.refusal("audit", make(tmp_path))


def test_a_duration_beyond_any_calendar_is_refused(cli, tmp_path):
    cells = [f"><v>{n % 6 + 1}</v>" for n in range(60)] + ['s="1"><v>1e15</v>']
    assert cli.json("audit", xlsx(tmp_path / "a.xlsx", cells[:-1]), "--skip")[0]["n"] == 60
    assert "cannot open that file" in cli.refusal("audit", xlsx(tmp_path / "a.xlsx", cells))


async def test_a_zipped_export_reads_like_the_export(world, cli, tmp_path):
    await world.run(world.alice, "roll", dice="300d6")
    (export := tmp_path / "rolls.csv").write_bytes(
        world.file(await world.run(world.alice, "export"), ".csv")
    )
    archive = zipped(tmp_path / "rolls.zip", {"rolls.csv": export.read_bytes()})
    assert cli.json("audit", archive)[0]["counts"] == cli.json("audit", export)[0]["counts"]
