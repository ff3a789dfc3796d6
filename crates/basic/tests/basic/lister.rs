use rand::rngs::Xoshiro256PlusPlus;
use rand::{RngExt, SeedableRng};
use zx81_basic::{Image, list};

use crate::{codes, image, listed, read, rounds};

#[test]
fn a_listing_in_our_own_form_comes_back_unchanged() {
    for text in [
        "10 IF A$(2 TO )=\"%A▒\"\"\" AND B>=PI THEN PRINT AT 1,2;INKEY$;RND*1.5E-3\n",
        "#!autorun 20\n#!fast\n#!display full\n0 REM \\{118}\\{TAN} \\{0}\n20 LET LONG\\{0}NAME=1\n",
        "#!as-written\n20 CLS\n10 CLS\n10 STOP\n12000 STOP\n#!after-lines 76FF\n#!variables 668100000000\n",
        "10 PRINT 0\\{=20210};.5\\{=0.4999999999}\n",
        "10 \\{raw}\\{CLS}A\n",
    ] {
        assert_eq!(listed(text), text);
    }
}

#[test]
fn a_hidden_value_need_not_match_its_digits() {
    assert_eq!(
        codes("1 GOTO .5\\{=0.4999999999}")[3..],
        [0x7E, 0x7F, 0x7F, 0xFF, 0xFF, 0xFF]
    );
}

#[test]
fn any_bytes_list_and_convert_back() {
    let sound = image(
        "1 LET AB=1.5\n2 IF AB<>2 THEN PRINT \"A B\";A$(1 TO 2)\n3 REM XYZ\n4 FOR I=AB TO LN AB\n#!variables 668100000000",
    );
    for seed in 0..rounds(4000) {
        let mut random = Xoshiro256PlusPlus::seed_from_u64(seed);
        let mut bytes = sound.bytes().to_vec();
        for _ in 0..random.random_range(1..8) {
            let at = random.random_range(if seed % 4 == 0 { 0 } else { 116 }..bytes.len());
            bytes[at] = random.random::<u8>() >> random.random_range(0..3);
        }
        let Ok(original) = Image::new(&bytes) else {
            continue;
        };
        let text = list(&original);
        let back = read(&text);
        assert_eq!(back.image.program(), original.program(), "{text}");
        assert_eq!(back.image.variables(), original.variables(), "{text}");
        assert_eq!(back.warnings, [], "{text}");
        assert!(zx81_basic::check(&original).is_sorted_by_key(|finding| finding.line));
    }
}
