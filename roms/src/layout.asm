; Where each block goes. Written by tools/pack.py.

at.open_cell            equ $0013
at.stop                 equ $001E
at.end_margin           equ $0055
at.to_workspace         equ $0071
at.past_limit           equ $00F3
at.new                  equ $01FC
at.next_row             equ $0213
at.frame                equ $021C
at.end_sync             equ $0272
at.reserve              equ $02D9
at.save                 equ $02F4
at.load                 equ $032C
at.load_any             equ $0338
at.next                 equ $038F
at.wait_for_key         equ $041D
at.cursor_letter        equ $043F
at.sgn                  equ $0460
at.divide_bit           equ $0481
at.check_line           equ $04A2
at.rnd                  equ $04C2
at.unpack               equ $04E2
at.usr                  equ $0502
at.times_word           equ $0521
at.push_packed          equ $0540
at.times_dimension      equ $055C
at.function_keys        equ $0578
at.list_from_top        equ $0592
at.join                 equ $05AB
at.print_report         equ $05C4
at.if_then              equ $05DB
at.delay                equ $05F2
at.push_scaled          equ $0608
at.clear_edit_line      equ $061E
at.finish_scan          equ $0633
at.take_name            equ $0647
at.stop_printer         equ $065B
at.run_statement        equ $066F
at.add_position         equ $06AC
at.plus                 equ $06E2
at.find_variable        equ $075A
at.print_char           equ $07DB
at.clear                equ $084D
at.exp                  equ $0890
at.val                  equ $08C5
at.create_variable      equ $0938
at.check_row            equ $0997
at.print_code           equ $09A7
at.cursor_address       equ $0A1F
at.delete_item          equ $0A58
at.move_pointers        equ $0A7C
at.print_bc             equ $0A95
at.copy_bytes           equ $0AC5
at.print                equ $0ACB
at.constants            equ $0B11
at.times_power_of_ten   equ $0B43
at.sin                  equ $0B8B
at.pack                 equ $0C2C
at.divide               equ $0C82
at.interpret_key        equ $0D0C
at.goto                 equ $0D53
at.literals             equ $0DC6
at.for                  equ $0E3A
at.collapse_rows        equ $0EB5
at.poke                 equ $0EDF
at.compare              equ $0EF0
at.variable_data        equ $101D
at.operand              equ $10A8
at.recall_line          equ $1124
at.power                equ $116B
at.print_item           equ $11AE
at.input                equ $11EE
at.store_line           equ $122E
at.statements           equ $126C
at.push_value           equ $12AA
at.let                  equ $12DC
at.key_rubout           equ $1346
at.print_dots           equ $13A1
at.lay_out              equ $1405
at.slices               equ $1475
at.plot                 equ $1510
at.sqr                  equ $152A
at.fraction             equ $155D
at.code                 equ $15C0
at.to_decimal           equ $15E1
at.list                 equ $164C
at.enter                equ $169D
at.target               equ $16ED
at.locate               equ $1737
at.read_line_number     equ $175D
at.editing_keys         equ $1772
at.chr                  equ $1786
at.print_column         equ $179A
at.fold_angle           equ $17AC
at.clear_bytes          equ $17BE
at.right_angles         equ $17CF
at.insert               equ $17E0
at.pop_number_to        equ $17EF
at.swap                 equ $17FE
at.inkey                equ $180D
at.rand                 equ $181C
at.whole_number         equ $182B
at.top                  equ $1839
at.operators            equ $1847
at.asn                  equ $1855
at.clear_lower_screen   equ $1863
at.find_counter         equ $186F
at.logic_or             equ $187B
at.logic_and            equ $1887
at.table_entry          equ $1893
at.is_letter            equ $189E
at.next_image_byte      equ $18A9
at.unwind               equ $18B3
at.logic_not            equ $18BD
at.store_digit          equ $18C7
at.find_line_or_last    equ $18D1
at.find_top             equ $18DA
at.no_error             equ $18E3
at.char_after_hl        equ $18EC
at.digit_value          equ $18F5
at.second               equ $18FE
at.is_positive          equ $1907
at.exchange             equ $1910
at.ratio_about_one      equ $1919
at.first_digit          equ $1922
at.line_number_at       equ $192B
at.only_running         equ $1933
at.len                  equ $193B
at.peek                 equ $1943
at.pi                   equ $194B
at.skip_row             equ $1953
at.drop                 equ $195A
at.tan                  equ $1961
at.start_of_edit_line   equ $1968
at.check_break          equ $196E
at.store_bc             equ $1974
at.inline_number        equ $197A
at.next_in_name         equ $1980
at.relations            equ $1986
at.atn                  equ $1A03
at.ln                   equ $1A43
at.compare_strings      equ $1A77
at.number_literal       equ $1AA5
at.spell_number         equ $1AD3
at.receive_byte         equ $1AFB
at.printer_char         equ $1B21
at.series               equ $1B47
at.open_gap             equ $1B6C
at.take_input           equ $1B90
at.send_bit             equ $1BB4
at.editor               equ $1BE4
at.dim                  equ $1C42
at.next_literal         equ $1CAF
at.draw_edit_line       equ $1CEC
at.advance_top          equ $1D26
at.perform              equ $1D5A
at.int                  equ $1D8E
at.times                equ $1DC2

; What is left over holds RET.
        org $0026
        ds 2,$C9
        org $0037
        ds 1,$C9
        org $0045
        ds 4,$C9
        org $0052
        ds 3,$C9
        org $0226
        ds 3,$C9
        org $0270
        ds 2,$C9
        org $031B
        ds 3,$C9
        org $09F0
        ds 2,$C9
        org $0AA4
        ds 1,$C9
        org $0BF2
        ds 3,$C9
        org $0BFF
        ds 3,$C9
        org $0C0B
        ds 3,$C9
        org $0F2A
        ds 1,$C9
        org $0F32
        ds 3,$C9
        org $0F54
        ds 1,$C9
        org $15DA
        ds 1,$C9
        org $198C
        ds 106,$C9
