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
at.times                equ $041D
at.take_input           equ $0450
at.cursor_letter        equ $0474
at.sgn                  equ $0495
at.divide_bit           equ $04B6
at.rnd                  equ $04D7
at.unpack               equ $04F7
at.usr                  equ $0517
at.times_word           equ $0536
at.push_packed          equ $0555
at.times_dimension      equ $0571
at.function_keys        equ $058D
at.list_from_top        equ $05A7
at.join                 equ $05C0
at.print_report         equ $05D9
at.if_then              equ $05F0
at.delay                equ $0607
at.clear_edit_line      equ $061D
at.read_line_number     equ $0632
at.finish_scan          equ $0647
at.take_name            equ $065B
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
at.open_gap             equ $0EDF
at.check_line           equ $0F03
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
at.push_scaled          equ $1737
at.stop_printer         equ $174D
at.editing_keys         equ $1761
at.chr                  equ $1775
at.print_column         equ $1789
at.fold_angle           equ $179B
at.clear_bytes          equ $17AD
at.right_angles         equ $17BE
at.poke                 equ $17CF
at.insert               equ $17DF
at.pop_number_to        equ $17EE
at.swap                 equ $17FD
at.inkey                equ $180C
at.rand                 equ $181B
at.whole_number         equ $182A
at.top                  equ $1838
at.operators            equ $1846
at.asn                  equ $1854
at.clear_lower_screen   equ $1862
at.find_counter         equ $186E
at.logic_or             equ $187A
at.logic_and            equ $1886
at.table_entry          equ $1892
at.is_letter            equ $189D
at.next_image_byte      equ $18A8
at.unwind               equ $18B2
at.logic_not            equ $18BC
at.store_digit          equ $18C6
at.find_line_or_last    equ $18D0
at.find_top             equ $18D9
at.no_error             equ $18E2
at.char_after_hl        equ $18EB
at.digit_value          equ $18F4
at.second               equ $18FD
at.is_positive          equ $1906
at.exchange             equ $190F
at.ratio_about_one      equ $1918
at.first_digit          equ $1921
at.line_number_at       equ $192A
at.only_running         equ $1932
at.len                  equ $193A
at.peek                 equ $1942
at.pi                   equ $194A
at.skip_row             equ $1952
at.drop                 equ $1959
at.tan                  equ $1960
at.start_of_edit_line   equ $1967
at.check_break          equ $196D
at.store_bc             equ $1973
at.inline_number        equ $1979
at.next_in_name         equ $197F
at.relations            equ $1985
at.atn                  equ $1A03
at.ln                   equ $1A43
at.compare_strings      equ $1A77
at.number_literal       equ $1AA5
at.spell_number         equ $1AD3
at.receive_byte         equ $1AFB
at.printer_char         equ $1B21
at.locate               equ $1B47
at.series               equ $1B6D
at.wait_for_key         equ $1B92
at.send_bit             equ $1BB4
at.editor               equ $1BE4
at.dim                  equ $1C42
at.next_literal         equ $1CAF
at.draw_edit_line       equ $1CEC
at.advance_top          equ $1D26
at.perform              equ $1D5A
at.int                  equ $1D8E
at.compare              equ $1DC2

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
        org $198B
        ds 107,$C9
