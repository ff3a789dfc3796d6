use zx81_cpu::Instruction;

use crate::recorder::Recorder;

#[test]
fn instructions_read_as_zilog_writes_them() {
    let cases: [(&[u8], &str); 20] = [
        (&[0x08], "EX AF,AF'"),
        (&[0x10, 0xFE], "DJNZ $1000"),
        (&[0x38, 0x10], "JR C,$1012"),
        (&[0x2A, 0x0C, 0x40], "LD HL,($400C)"),
        (&[0x76], "HALT"),
        (&[0x9E], "SBC A,(HL)"),
        (&[0xDB, 0xFE], "IN A,($FE)"),
        (&[0xEC, 0x34, 0x12], "CALL PE,$1234"),
        (&[0xD7], "RST $10"),
        (&[0xCB, 0x7C], "BIT 7,H"),
        (&[0xED, 0x4F], "LD R,A"),
        (&[0xED, 0x73, 0x02, 0x40], "LD ($4002),SP"),
        (&[0xED, 0xB8], "LDDR"),
        (&[0xDD, 0xE9], "JP (IX)"),
        (&[0xDD, 0x65], "LD IXH,IXL"),
        (&[0xDD, 0x66, 0x80], "LD H,(IX-$80)"),
        (&[0xDD, 0xEB], "EX DE,HL"),
        (&[0xFD, 0x36, 0x3B, 0xC0], "LD (IY+$3B),$C0"),
        (&[0xFD, 0xCB, 0x01, 0xC6], "SET 0,(IY+$01)"),
        (&[0xFD, 0xCB, 0xFF, 0x04], "RLC (IY-$01),H"),
    ];
    for (code, text) in cases {
        let bytes = std::array::from_fn(|place| code.get(place).copied().unwrap_or_default());
        let instruction = Instruction::decode(0x1000, bytes);
        assert_eq!(instruction.to_string(), text);
        assert_eq!(usize::from(instruction.length()), code.len(), "{text}");
    }
}

#[test]
fn every_length_is_what_the_cpu_reads() {
    for prefix in [
        &[][..],
        &[0xCB],
        &[0xED],
        &[0xDD],
        &[0xFD],
        &[0xDD, 0xCB, 0],
    ] {
        for op in 0..=255 {
            let bytes: [u8; 4] = *[prefix, &[op, 0, 0, 0]].concat().first_chunk().unwrap();
            let (mut cpu, mut bus) = Recorder::with_code(&bytes);
            bus.step(&mut cpu);
            let read = (0x1000..0x1004)
                .filter(|address| bus.addresses().contains(address))
                .count();
            let overridden = matches!(bytes, [0xDD | 0xFD, 0xDD | 0xED | 0xFD, ..]);
            let length = usize::from(Instruction::decode(0x1000, bytes).length());
            assert_eq!(length, if overridden { 1 } else { read }, "{bytes:02X?}");
        }
    }
}
