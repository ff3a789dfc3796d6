; Running a program line by line, and the report at its end.

        org $0008               ;; RST 8: stop with a report. The next byte is the code less one
restart_08:
        pop hl
        ld a,(hl)
        ld (ERR_NR),a
        jp unwind

; Drops whatever was under way, and returns to the address that ERR_SP points at.
        org at.unwind
unwind: ld sp,(ERR_SP)
        call clear_calculator
        jp restore_mode

; Report D if BREAK is down. Keeps BC, DE and HL.
        org at.check_break
check_break:
        call test_break
        ret c
raise_break:
        raise BREAK

        org at.run_statement
run_statement:
        set RUNNING,(iy+FLAGS-SYS)
        call statement

; Every statement comes back here, and so does every error in one: this is the address that ERR_SP points
; at. A statement that goes to another line has only changed NXTLIN.
        fixed $0676             ;; Go on with the next line
after_statement:
        call forget_key
        res TO_PRINTER,(iy+FLAGS-SYS)
        bit NO_ERROR,(iy+ERR_NR-SYS)
        jr z,report
        call clear_workspace
        ld hl,(NXTLIN)
        call line_number_at
        jr nc,report
        ld (PPC),de             ; first, so that CONT after a BREAK goes on here
        call test_break
        jr nc,after_statement.break
        inc hl
        inc hl
        ld e,(hl)               ; the line's length
        inc hl
        ld d,(hl)
        inc hl
        ld (CH_ADD),hl
        add hl,de
        ld (NXTLIN),hl
        jr run_statement
after_statement.break:
        ld (iy+ERR_NR-SYS),BREAK-1
        jr report

; Notes where CONT is to go: the same line after an error, the next one after STOP.
        org $06B5               ;; Show the report in ERR_NR, and go to the editor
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
        ld (iy+DF_SZ-SYS),LOWER_ROWS
        call clear_edit_line
        bit BUFFER_EMPTY,(iy+PR_CC-SYS)
        call z,flush_printer
        call print_report       ; a call, so that it can fail for want of memory
        jp edit

        org at.print_report
print_report:
        ld b,1                  ; the bottom row
        call start_row
        ld a,(ERR_NR)
        add a,DIGIT_0+1
        and ~(1<<UNPRINTABLE)   ; whatever was poked there, the display must not execute it
        emit
        ld a,SLASH
        emit
        ld bc,(PPC)             ; DIRECT shows as 0
        jp print_bc
