use zx81_basic::decode_text;

#[test]
fn every_encoding_and_line_end_gives_the_same_text() {
    let saved = "“£5”\r\nÉ\rA\n";
    let utf16 = |order: fn(u16) -> [u8; 2]| -> Vec<u8> {
        let marked = format!("\u{FEFF}{saved}");
        marked.encode_utf16().flat_map(order).collect()
    };
    for bytes in [
        saved.into(),
        format!("\u{FEFF}{saved}").into(),
        utf16(u16::to_le_bytes),
        utf16(u16::to_be_bytes),
        b"\x93\xA35\x94\r\n\xC9\rA\n".to_vec(),
    ] {
        assert_eq!(decode_text(&bytes), "“£5”\nÉ\nA\n");
    }
}

#[test]
fn western_text_stays_western_however_odd() {
    assert_eq!(decode_text(b"\xEF\xF0\xE8\xE2\xE5\xF2"), "ïðèâåò");
    assert_eq!(decode_text(b"\xAB\xBD\xB8\x8D\x9D"), "«½¸\u{8D}\u{9D}");
}
