//! CSV rosters, as spreadsheets save them.

use sandtable_rules::battle::Element;

use crate::case::*;

fn roster(sheet: &str) -> Result<Vec<Element>, String> {
    let text = Case::new("").red("1 foot").text()
        + "[[force]]\nname = 'B'\nside = 'blue'\nroster = 'army.csv'";
    try_read(&text, sheet).map(|battle| battle[1].elements().to_vec()).map_err(|e| e.to_string())
}

#[test]
fn every_way_of_saving_a_sheet_gives_the_same_roster() {
    let army = "1200 bowmen, gear = 'very fine', lost = 12.5 + 1 ogres, fanatic = true";
    let expected = Case::new("").blue(army).red("1 foot").start()[0].elements().to_vec();
    for sheet in [
        "type,count,gear,lost,fanatic\nbowmen,1200,very fine,12.5,\nogres,,,,true",
        "\u{feff}Type,Count,Gear,Lost,Fanatic\r\nBowmen,\"1,200\",Very Fine,12.5%,FALSE\r\n\
         Ogres,1,,,TRUE\r\n",
        "type;count;gear;lost;fanatic\nbowmen;1.200;very fine;12,5;no\nogres;1,0;;0;x\n",
        "sep=;\ntype;count;gear;lost;fanatic\nbowmen;1\u{a0}200;very fine;12,5 %;\nogres;1;;;yes\n",
        "type\tcount\tgear\tlost\tfanatic\rbowmen\t1'200\tvery fine\t12,5\rogres\t1\t\t\t1\r",
        "\"type\",\"count\",\"gear\",\"lost\",\"fanatic\"\n\
         \"bowmen\",\"1,200.00\",\"very fine\",\"12.5\",\"\"\n\"ogres\",\"1.0\",\"\",\"\",\"y\"",
        "type , count , gear , lost , fanatic\n bowmen , 1200 , very_fine , 12.5 ,\n\
         ogres , 1 , , , yes",
        "The host, spring;;;;;;\n;;;;;;\n;Qty;Element;Cost;Equipment;Lost (%);Fanatic\n\
         ;1.200,00;bowmen;48.000,5;very fine;12,5;\n\
         ;;;;;;\n\n;1;ogres;80;;;x\n;Total:;;48.080,5;;;\n",
        "type,notes,count,gear,lost,fanatic,,\n\
         bowmen,\"say \"\"loose\"\",\nthen run\",1200,very fine,12.5,,,\n\
         ,a note alone,,,,,,\nogres,,1,,,yes,,\nTOTAL,,1201,,,,,\n",
    ] {
        assert_eq!(roster(sheet).as_ref(), Ok(&expected), "{sheet}");
    }
}

#[test]
fn a_count_is_read_only_when_it_can_mean_one_thing() {
    for (delimiter, cell, count) in [
        (',', "1,000", Some(1000)),
        (';', "1.000", Some(1000)),
        ('\t', "1,000,000", Some(1_000_000)),
        ('\t', "1.000,0", Some(1000)),
        (';', "1234.000", Some(1234)),
        (',', "1.000", None),
        (';', "1,000", None),
        ('\t', "1,000", None),
        ('\t', "1.000", None),
        (';', "0.500", None),
        (',', "1,5", None),
        (',', "1,20,0", None),
        (',', "-3", None),
        (',', "2 3", None),
        (',', "1’200", Some(1200)),
        (',', "#REF!", None),
    ] {
        let read = roster(&format!("type{delimiter}count\nogres{delimiter}\"{cell}\""));
        assert_eq!(read.ok().map(|elements| elements[0].count), count, "{cell} with {delimiter:?}");
    }
}

#[test]
fn a_mistake_is_shown_at_its_cell() {
    for (sheet, place, message) in [
        ("Army\n\ncount;type\n3;bowmen\n4;calvary", "5:3", "did you mean \"cavalry\"?"),
        ("type,count\r\nogres,1\r\nogres,many\r\n", "3:7", "a whole number"),
        ("type;count\nogres;1,000", "2:7", "could be thousands or a fraction"),
        ("type,count\nogres,1,000", "2:9", "more cells than the header"),
        ("type,cuont\nogres,3", "1:6", "did you mean \"count\"?"),
        ("type,qty,number\nogres,3,3", "1:10", "two columns give \"count\""),
        ("type,count,Count\nogres,3,4", "1:12", "give one of them another heading"),
        ("type,count\r\nogres,1\r\n,3\r\n", "3:1", "\"type\" is missing"),
        ("type,count\n\n\n,3\n", "4:1", "\"type\" is missing"),
        ("type,fanatic\nogres,maybe", "2:7", "true or false"),
        ("type,notes\nogres,\"big\nbowmen,x", "2:8", "quote is never closed"),
        ("type,men\nogres,\"1,200\"\nbowmen,", "1:6", "may or may not be the counts"),
        ("type,lost\nogres,0.25", "2:7", "a percentage or a share"),
        ("type,Quality\nogres,good", "1:6", "the gear or the training"),
        ("type\nogres\nTotal War Golem", "3:1", "unknown element type"),
        ("t\0y\0p\0e\0", "1:1", "UTF-16 with no byte-order mark"),
        ("ogres,3", "1:1", "no row has a column headed \"type\""),
        ("", "1:1", "with a header row"),
        ("type,count\n", "1:1", "no row below its header"),
    ] {
        let error = roster(sheet).unwrap_err();
        assert_says(&error, &format!("army.csv:{place}:"));
        assert_says(&error, message);
    }
}

#[test]
fn a_title_is_not_taken_for_the_header_nor_a_note_for_rows() {
    let sheet =
        "Unit (1st Brigade)\nUnit,Count,% lost,Notes\nogres,3,0.5%,\"two\nlines\"\nGrand total,3";
    let elements = roster(sheet).unwrap();
    assert_eq!(Vec::from_iter(elements.iter().map(|e| (e.count, e.lost()))), [(3, 0.5)]);
}

#[test]
fn a_heading_may_give_its_unit_in_full_width_brackets() {
    assert_eq!(roster("type,Lost（%）\nogres,5").unwrap()[0].lost(), 5.0);
}

#[test]
fn names_keep_their_commas_and_lose_a_spreadsheets_shield() {
    let elements = roster("name,type\n\"Żółw's \"\"own\"\", 2nd\",ogres\n'=x,ogres").unwrap();
    assert_eq!(
        Vec::from_iter(elements.iter().flat_map(|e| &e.name)),
        ["Żółw's \"own\", 2nd", "=x"]
    );
}

#[test]
fn a_roster_adds_to_the_elements_and_takes_the_forces_tl_and_phase() {
    let case = even("tl = 3; tl_phase = 'early'; roster = 'army.csv'", "");
    let battle = try_read(&case.text(), "type,count,tl\nminers,10,\nminers,10,2").unwrap();
    assert_eq!(strength(&battle, 0), 0.8 * (100.0 + 10.0 + 5.0));
}
