; Running a program line by line, and the report at its end.

; RST 8. The byte after it is the report code less one.
        org $0008
        pop hl
        ld a,(hl)
        ld (ERR_NR),a
        jp unwind

        org at.unwind
unwind: ld sp,(ERR_SP)
        call clear_calculator
        jp restore_mode

check_break:
        call test_break
        ret c
raise_break:
        raise BREAK

        org $066F
run_statement:
        set RUNNING,(iy+FLAGS-SYS)
        call statement

; Every statement and every error in one comes back here.
        fixed $0676
after_statement:
        call forget_key
        res TO_PRINTER,(iy+FLAGS-SYS)
        bit 7,(iy+ERR_NR-SYS)
        jp z,report
        call clear_workspace
        ld hl,(NXTLIN)
        call line_number_at
        jp nc,report
        ld (PPC),de             ; first, so that CONT after a BREAK starts with this line
        call test_break
        jr nc,after_statement.break
        inc hl
        inc hl
        ld e,(hl)
        inc hl
        ld d,(hl)
        inc hl
        ld (CH_ADD),hl
        add hl,de
        ld (NXTLIN),hl
        jr run_statement
after_statement.break:
        ld (iy+ERR_NR-SYS),BREAK-1
        jp report

; Shows the code and line on the bottom row, and notes where CONT is to go.
        org at.report
report: ld hl,(PPC)
        ld a,(ERR_NR)
        inc a
        jr z,report.show
        cp STOPPED
        jr nz,report.note
        inc hl
report.note:
        ld (OLDPPC),hl
report.show:
        res RUNNING,(iy+FLAGS-SYS)
        ld (iy+FLAGX-SYS),0
        ld (iy+DF_SZ-SYS),2
        call clear_edit_line
        bit 7,(iy+PR_CC-SYS)
        call z,flush_printer
        call print_report
        jp edit

print_report:
        ld b,1
        call start_row
        ld a,(ERR_NR)
        add a,DIGIT_0+1
        and $BF                 ; whatever was poked there, the display must not execute it
        emit
        ld a,SLASH
        emit
        ld hl,(PPC)
        bit 7,h
        jr z,print_report.line
        ld hl,0
print_report.line:
        ld de,TEXT
        call spell_line_number
        jp print_line_number
