//! Rosters in workbooks.

use std::io::{Cursor, Write};

use zip::ZipWriter;
use zip::write::SimpleFileOptions;

use crate::Desk;

fn zipped(parts: &[(&str, String)]) -> Vec<u8> {
    let mut archive = ZipWriter::new(Cursor::new(Vec::new()));
    for (name, text) in parts {
        archive.start_file(*name, SimpleFileOptions::default()).unwrap();
        archive.write_all(text.as_bytes()).unwrap();
    }
    archive.finish().unwrap().into_inner()
}

/// With the sheets "Army", which has these `rows` and `merges`, and "Old". Style 1 shows a percentage.
fn xlsx(rows: &str, merges: &str) -> Vec<u8> {
    let link = |id, target| {
        format!(
            r#"<Relationship Id="{id}" Type="http://schemas.openxmlformats.org/officeDocument/2006/relationships/{target}"/>"#
        )
    };
    let sheet = |rows: &str, merges| {
        format!(
            "<worksheet><sheetData>{rows}</sheetData><mergeCells>{merges}</mergeCells></worksheet>"
        )
    };
    zipped(&[
        ("_rels/.rels", format!("<Relationships>{}</Relationships>", link("r", r#"officeDocument" Target="xl/workbook.xml"#))),
        ("xl/workbook.xml", r#"<workbook><sheets><sheet name="Army" r:id="a"/><sheet name="Old" r:id="b"/></sheets></workbook>"#.into()),
        (
            "xl/_rels/workbook.xml.rels",
            format!("<Relationships>{}{}</Relationships>", link("a", r#"worksheet" Target="worksheets/a.xml"#), link("b", r#"worksheet" Target="worksheets/b.xml"#)),
        ),
        ("xl/styles.xml", r#"<styleSheet><cellXfs><xf numFmtId="0"/><xf numFmtId="9" applyNumberFormat="1"/></cellXfs></styleSheet>"#.into()),
        ("xl/worksheets/a.xml", sheet(rows, merges)),
        ("xl/worksheets/b.xml", sheet(&[row(&["type", "count"], ""), row(&["ogres"], "<c><v>1</v></c>")].concat(), "")),
    ])
}

fn row(texts: &[&str], rest: &str) -> String {
    let cells = texts.iter().map(|text| format!(r#"<c t="inlineStr"><is><t>{text}</t></is></c>"#));
    format!("<row>{}{rest}</row>", String::from_iter(cells))
}

fn ods(rows: &[&str]) -> Vec<u8> {
    let rows = String::from_iter(
        rows.iter().map(|row| format!("<table:table-row>{row}</table:table-row>")),
    );
    let rows = rows
        .replace("<c", "<table:table-cell")
        .replace("type=", "office:value-type=")
        .replace(" v=", " office:value=");
    let rows = rows
        .replace('[', r#"<table:table-cell office:value-type="string"><text:p>"#)
        .replace(']', "</text:p></table:table-cell>");
    zipped(&[
        ("mimetype", "application/vnd.oasis.opendocument.spreadsheet".into()),
        ("META-INF/manifest.xml", "<manifest:manifest/>".into()),
        (
            "content.xml",
            format!(
                r#"<office:body><table:table table:name="Army">{rows}</table:table></office:body>"#
            ),
        ),
    ])
}

/// 1,200 elite bowmen who have lost a quarter, and 3 elite ogres who are all lost.
const STRENGTH: f64 = 1200.0 * 2.0 * 2.5 * 0.75;

#[test]
fn an_excel_sheet_is_read_as_a_person_sees_it() {
    let desk = Desk::new();
    let header = row(&["Type", "Training", "Count", "Lost"], "");
    let bowmen = row(
        &["bowmen", "elite"],
        r#"<c><f>600*2</f><v>1199.9999999999998</v></c><c s="1"><v>0.25</v></c>"#,
    );
    let ogres = row(&["ogres", ""], r#"<c><v>3</v></c><c s="1"><v>1</v></c>"#);
    desk.write(
        "army.xlsx",
        xlsx(&[&*header, &bowmen, &ogres].concat(), r#"<mergeCell ref="B2:B3"/>"#),
    );
    let army =
        desk.notes("check army.xlsx", &["the sheet \"Army\" is read, and these are ignored: Old"]);
    assert_eq!(
        [&army["forces"]["army"]["troop_strength"], &army["forces"]["army"]["raised_strength"]],
        [STRENGTH, 6060.0]
    );

    let force = |name, side, sheet| {
        format!("[[force]]\nname = '{name}'\nside = '{side}'\nroster = 'army.xlsx#{sheet}'\n")
    };
    desk.write("battle.toml", force("Ada", "blue", "army") + &force("Bors", "red", "Old"));
    assert_eq!(desk.notes("check battle.toml", &[])["forces"]["Bors"]["troop_strength"], 8.0);
    desk.refuses(
        "resolve battle.toml --choose Ada=attack Bors=attack --save army.xlsx --overwrite",
        &["is read from"],
    );
    desk.refuses("check army.xlsx#Odl", &["did you mean \"Old\""]);

    desk.write("army.xlsx", xlsx(&(header + &row(&["bowmen", ""], "<c><f>600*2</f></c>")), ""));
    desk.refuses("check army.xlsx", &["army.xlsx:2:", "a formula that was never worked out"]);
}

#[test]
fn an_open_document_sheet_is_read_as_a_person_sees_it() {
    let desk = Desk::new();
    let elite = r#"<c type="string" table:number-rows-spanned="2"><text:p>elite</text:p></table:table-cell>"#;
    let bowmen =
        format!(r#"[bowmen]{elite}<c type="float" v="1200"/><c type="percentage" v="0.25"/>"#);
    let ogres =
        r#"[ogres]<table:covered-table-cell/><c type="float" v="3"/><c type="percentage" v="1"/>"#;
    desk.write("army.ods", ods(&["[Type][Training][Count][Lost]", &bowmen, ogres]));
    let army = desk.notes("check army.ods", &[]);
    assert_eq!(
        [&army["forces"]["army"]["troop_strength"], &army["forces"]["army"]["raised_strength"]],
        [STRENGTH, 6060.0]
    );
}

#[test]
fn a_small_workbook_that_holds_a_huge_one_is_refused() {
    let desk = Desk::new();
    desk.write("far.xlsx", xlsx(r#"<row r="1048576"><c r="XFD1048576"><v>1</v></c></row>"#, ""));
    desk.refuses("check far.xlsx", &["row 1048576 and column 16384"]);
    desk.write(
        "wide.ods",
        ods(&[r#"<c type="float" v="1" table:number-columns-repeated="16000"/>"#; 200]),
    );
    desk.refuses("check wide.ods", &["may have 2000000 cells"]);
    desk.write("deep.xlsx", xlsx(&" ".repeat(33 << 20), ""));
    desk.refuses("check deep.xlsx", &["at most 32 MB"]);
    desk.write("cut.xlsx", &xlsx("", "")[..100]);
    desk.refuses("check cut.xlsx", &["damaged"]);
}

#[test]
fn a_merged_cell_holds_for_each_row_that_has_something_of_its_own() {
    let desk = Desk::new();
    let rows = [
        row(&["Type", "Count", "Lost"], ""),
        row(&["", "", ""], ""),
        row(&["bowmen", "10"], "<c><v>50</v></c>"),
        row(&["ogres", "1", ""], ""),
        row(&["", "", ""], ""),
        row(&["ogres", "1", "0"], ""),
    ];
    let merges = ["A1:A2", "B1:B2", "C1:C2", "C3:C5", "A4:A5", "B4:B5"];
    let merges = merges.map(|cells| format!(r#"<mergeCell ref="{cells}"/>"#));
    desk.write("a.xlsx", xlsx(&rows.concat(), &merges.concat()));
    let army = desk.notes("check a.xlsx#Army", &["\"50\" is merged over rows 3 to 4"]);
    let forces = army["forces"].as_object().unwrap();
    assert_eq!(forces.values().next().unwrap()["troop_strength"], 10.0 + 4.0 + 8.0);
}
