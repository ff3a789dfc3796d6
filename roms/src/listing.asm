; LIST, and the automatic listing above the editor.

TYPING_ROOM equ 40               ; in a small machine, the automatic listing starts no line with less free

        org at.list
llist:  set TO_PRINTER,(iy+FLAGS-SYS)
list:   ld a,b
        and NOT_A_LINE-1
        ld b,a
        ld (E_PPC),bc
        call find_line.bc

; Lists from HL until the program ends or the screen is full. DEST is left on the last line begun.
list_lines:
        ld (DEST),hl
        call line_number_at
        ret nc
        push de
        push hl
        ld bc,TYPING_ROOM
        bit RUNNING,(iy+FLAGS-SYS)
        call z,check_room
        ex de,hl
        ld de,TEXT
        push de
        call spell_line_number
        pop de
        ld bc,4
        call print_line_number
        pop hl
        pop de
        push hl
        ld hl,(E_PPC)
        or a
        sbc hl,de
        pop hl
        ld a,GREATER_THAN+INVERSE
        jr z,list_lines.mark
        xor a
list_lines.mark:
        emit
        set AFTER_SPACE,(iy+FLAGS-SYS)
        ld bc,4
list_lines.skip:
        add hl,bc
list_lines.code:
        ld a,(hl)
        ld c,6
        cp HIDDEN_NUMBER
        jr z,list_lines.skip
        inc hl
        cp NEWLINE
        jr z,list_lines.end
        call print_code
        jr list_lines.code
list_lines.end:
        emit
        jr list_lines

; Prints C characters from DE, none of them keywords.
print_line_number:
        ld a,(de)
        inc de
        emit
        dec c
        jr nz,print_line_number
        ret

; DE = the number of the line at HL. No carry if the program ends there.
        org at.line_number_at
line_number_at:
        ld d,(hl)
        inc hl
        ld e,(hl)
        dec hl
        ld a,d
        cp NOT_A_LINE
        ret

; Writes HL at DE as four characters, with spaces for leading zeros; above 9999 the first is a letter.
; Returns DE on the first digit and C = the count of digits.
        org at.spell_line_number
spell_line_number:
        push de
        ld bc,-1000
        call spell_line_number.digit
        ld bc,-100
        call spell_line_number.digit
        ld c,-10
        call spell_line_number.digit
        ld a,l
        call put_digit
        pop de
        ld c,4
spell_line_number.blank:
        ld a,(de)
        sub DIGIT_0
        ret nz
        dec c
        jr z,spell_line_number.zero
        ld (de),a
        inc de
        jr spell_line_number.blank
spell_line_number.zero:
        inc c
        ret
spell_line_number.digit:
        ld a,-1
spell_line_number.count:
        inc a
        add hl,bc
        jr c,spell_line_number.count
        sbc hl,bc
        jp put_digit

; Shows the program from S_TOP, or from E_PPC if that is earlier.
        org at.list_from_top
list_from_top:
        ld hl,(E_PPC)
        ld de,(S_TOP)
        or a
        sbc hl,de
        jr nc,list_from_top.show
        add hl,de
        ld (S_TOP),hl
list_from_top.show:
        call cls
        call find_top
        jp list_lines

; HL = line S_TOP, or the one before if there is none.
find_top:
        ld hl,(S_TOP)
        call find_line
        ret z
        ex de,hl
        ret

; The listing ran out of room at DEST. If line E_PPC is not yet shown, moves S_TOP on and sets carry:
; by a line if it is near, or else to the line before it.
advance_top:
        ld hl,(E_PPC)
        call find_line
        ld bc,(DEST)
        or a
        sbc hl,bc
        ccf
        ret nc
        ld h,b
        ld l,c
        or a
        sbc hl,de
        jr c,advance_top.chosen
        call find_top
        call next_item
advance_top.chosen:
        ex de,hl
        call line_number_at
        ld hl,(E_PPC)
        or a
        sbc hl,de
        ccf
        ret nc                  ; the line is too long for the screen
        ld hl,(S_TOP)
        or a
        sbc hl,de
        ret nc                  ; the lines are out of order
        ld (S_TOP),de
        ret
