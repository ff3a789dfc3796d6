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
at.next_literal         equ $041D
at.receive_byte         equ $045A
at.printer_char         equ $0480
at.locate               equ $04A6
at.open_gap             equ $04CC
at.take_input           equ $04F0
at.wait_for_key         equ $0514
at.send_bit             equ $0536
at.cursor_letter        equ $0557
at.sgn                  equ $0578
at.divide_bit           equ $0599
at.check_line           equ $05BA
at.rnd                  equ $05DA
at.unpack               equ $05FA
at.usr                  equ $061A
at.times_dimension      equ $0639
at.function_keys        equ $0655
at.run_statement        equ $066F
at.add_position         equ $06AC
at.lay_out              equ $06E2
at.to_decimal           equ $0752
at.print_char           equ $07DB
at.push_packed          equ $084D
at.interpret_key        equ $0897
at.stop_printer         equ $08DE
at.next_image_byte      equ $0938
at.find_line_or_last    equ $0942
at.sin                  equ $094E
at.check_row            equ $0997
at.copy_bytes           equ $09A7
at.insert               equ $09BB
at.whole_number         equ $09CA
at.cursor_address       equ $0A1F
at.delete_item          equ $0A58
at.move_pointers        equ $0A7C
at.print_bc             equ $0A95
at.start_of_edit_line   equ $0AC5
at.print                equ $0ACB
at.constants            equ $0B11
at.times_power_of_ten   equ $0B43
at.clear_edit_line      equ $0B8B
at.fold_angle           equ $0BA0
at.pack                 equ $0C2C
at.divide               equ $0C82
at.recall_line          equ $0D0C
at.goto                 equ $0D53
at.literals             equ $0DC6
at.for                  equ $0E3A
at.collapse_rows        equ $0EB5
at.poke                 equ $0EDF
at.compare              equ $0EF0
at.variable_data        equ $101D
at.operand              equ $10A8
at.slices               equ $1124
at.key_rubout           equ $1188
at.target               equ $11E3
at.print_item           equ $122C
at.statements           equ $126C
at.push_value           equ $12AA
at.fraction             equ $12DC
at.list                 equ $1314
at.enter                equ $1365
at.power                equ $13B5
at.print_dots           equ $1405
at.store_line           equ $145C
at.print_column         equ $14B6
at.clear_bytes          equ $14C8
at.plot                 equ $1510
at.sqr                  equ $152A
at.print_report         equ $155D
at.delay                equ $1574
at.code                 equ $15C0
at.plus                 equ $15E1
at.dim                  equ $1666
at.find_variable        equ $16D3
at.series               equ $1737
at.times_word           equ $175C
at.list_from_top        equ $177B
at.join                 equ $1794
at.if_then              equ $17AD
at.push_scaled          equ $17C4
at.read_line_number     equ $17DA
at.finish_scan          equ $17EF
at.take_name            equ $1803
at.editing_keys         equ $1817
at.chr                  equ $182B
at.right_angles         equ $183F
at.pop_number_to        equ $1850
at.swap                 equ $185F
at.inkey                equ $186E
at.rand                 equ $187D
at.top                  equ $188C
at.operators            equ $189A
at.asn                  equ $18A8
at.clear_lower_screen   equ $18B6
at.find_counter         equ $18C2
at.logic_or             equ $18CE
at.logic_and            equ $18DA
at.table_entry          equ $18E6
at.is_letter            equ $18F1
at.unwind               equ $18FC
at.logic_not            equ $1906
at.store_digit          equ $1910
at.find_top             equ $191A
at.no_error             equ $1923
at.char_after_hl        equ $192C
at.digit_value          equ $1935
at.second               equ $193E
at.is_positive          equ $1947
at.exchange             equ $1950
at.ratio_about_one      equ $1959
at.first_digit          equ $1962
at.line_number_at       equ $196B
at.only_running         equ $1973
at.len                  equ $197B
at.peek                 equ $1983
at.pi                   equ $198B
at.skip_row             equ $1993
at.drop                 equ $199A
at.tan                  equ $19A1
at.check_break          equ $19A8
at.store_bc             equ $19AE
at.inline_number        equ $19B4
at.next_in_name         equ $19BA
at.relations            equ $19C0
at.let                  equ $1A03
at.input                equ $1A6D
at.atn                  equ $1AAD
at.ln                   equ $1AED
at.val                  equ $1B21
at.compare_strings      equ $1B51
at.number_literal       equ $1B7F
at.spell_number         equ $1BAD
at.editor               equ $1BE4
at.create_variable      equ $1C42
at.draw_edit_line       equ $1C7F
at.times                equ $1CB9
at.exp                  equ $1CF3
at.advance_top          equ $1D28
at.perform              equ $1D5C
at.int                  equ $1D90
at.print_code           equ $1DC4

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
        org $0871
        ds 5,$C9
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
        org $19C6
        ds 48,$C9
