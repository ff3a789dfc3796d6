; Where each movable block goes. Written by pack.py.

at.len                  equ $0013
at.stop                 equ $001E
at.find_counter         equ $005A
at.delay                equ $0071
at.new                  equ $01FC
at.plot                 equ $0213
at.whole_number         equ $02D9
at.line_number_at       equ $02F4
at.locate               equ $0321
at.chr                  equ $03B6
at.variable_data        equ $0423
at.to_decimal           equ $04AE
at.let                  equ $052D
at.print                equ $0599
at.interpret_key        equ $05E1
at.sin                  equ $0628
at.list                 equ $06AF
at.pack                 equ $0713
at.times                equ $076A
at.print_char           equ $07E4
at.list_from_top        equ $0849
at.read_number          equ $089F
at.int                  equ $0940
at.logic                equ $0997
at.past_limit           equ $09BA
at.table_entry          equ $0A1F
at.open_gap             equ $0A66
at.print_dots           equ $0AC4
at.enter                equ $0B1B
at.top                  equ $0B8B
at.pause                equ $0BA0
at.insert               equ $0BFF
at.for                  equ $0C3B
at.operations           equ $0CAF
at.editor               equ $0D21
at.dim                  equ $0DC8
at.divide               equ $0E47
at.check_line           equ $0EB5
at.fraction             equ $0EF1
at.finish_scan          equ $0F32
at.find_line_or_last    equ $0F4C
at.operand              equ $101C
at.target               equ $1090
at.draw_edit_line       equ $10D9
at.goto                 equ $111F
at.power                equ $1165
at.print_item           equ $11A9
at.store_line           equ $11E9
at.recall_line          equ $1228
at.statements           equ $1266
at.create_variable      equ $12A4
at.next                 equ $12E1
at.exp                  equ $131D
at.push_value           equ $1358
at.ln                   equ $1391
at.send_byte            equ $13C7
at.slices               equ $1405
at.editing_keys         equ $146A
at.report               equ $14CD
at.compare              equ $153E
at.rnd                  equ $1567
at.inkey                equ $15BE
at.statement            equ $15E1
at.atn                  equ $162C
at.print_code           equ $1672
at.spell_line_number    equ $16A3
at.val                  equ $16D4
at.compare_strings      equ $1704
at.number_literal       equ $1732
at.cursor_letter        equ $1760
at.wait_for_key         equ $178C
at.unpack               equ $17B7
at.spell_number         equ $17E0
at.save                 equ $1809
at.constants            equ $1831
at.sgn                  equ $1859
at.to_workspace         equ $1879
at.script_step          equ $1898
at.sqr                  equ $18B6
at.check_room           equ $18D4
at.times_dimension      equ $18F1
at.if_then              equ $190D
at.clear                equ $1927
at.join                 equ $1940
at.clear_edit_line      equ $1959
at.usr                  equ $1971
at.swap                 equ $1989
at.read_digits          equ $19A1
at.print_column         equ $19B4
at.keep                 equ $19C6
at.asn                  equ $19D8
at.clear_bytes          equ $19EA
at.unwind               equ $19FB
at.poke                 equ $1A0B
at.rand                 equ $1A1B
at.operators            equ $1A2A
at.code                 equ $1A38
at.is_letter            equ $1A46
at.char_after_hl        equ $1A51
at.digit_value          equ $1A5A
at.only_running         equ $1A63
at.pi                   equ $1A6B
at.plus                 equ $1BE1
at.lay_out              equ $1C59
at.find_variable        equ $1CC9
at.input                equ $1D32
at.printer_char         equ $1D96

; What is left over holds RET.
        org $0026
        ds 2,$C9
        org $002F
        ds 1,$C9
        org $0037
        ds 1,$C9
        org $010D
        ds 4,$C9
        org $09F0
        ds 2,$C9
        org $0BF2
        ds 3,$C9
        org $0F2A
        ds 1,$C9
        org $15D7
        ds 4,$C9
        org $1A72
        ds 355,$C9
