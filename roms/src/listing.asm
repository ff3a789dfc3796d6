; LIST, and the automatic listing above the editor.

TYPING_ROOM equ 40              ; in a small machine, the automatic listing starts no line with less free

; BC = the first line wanted, which also gets the program cursor.
        org at.list
llist:  set TO_PRINTER,(iy+FLAGS-SYS)
list:   ld a,b
        and NOT_A_LINE-1
        ld b,a
        ld (E_PPC),bc
        call find_line.bc

; Lists from HL until the program ends, or an error says that the screen is full. DEST is left on the last
; line begun.
list_lines:
        ld (DEST),hl
        call line_number_at
        ret nc
        push de
        push hl
        ld bc,TYPING_ROOM
        bit RUNNING,(iy+FLAGS-SYS)
        call z,check_room
        pop hl
        pop de
        call print_line_number
        push hl
        ld hl,(E_PPC)
        or a
        sbc hl,de
        pop hl
        ld a,GREATER_THAN+INVERSE ; the program cursor
        jr z,list_lines.mark
        xor a
list_lines.mark:
        emit
        set AFTER_SPACE,(iy+FLAGS-SYS)
        ld bc,LINE_HEADER-1
list_lines.skip:
        add hl,bc
list_lines.code:
        ld a,(hl)
        ld c,1+VALUE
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

; The automatic listing must show line E_PPC. Nobody knows how many lines fit until they are printed, so the
; editor lists from S_TOP, and if that falls short, moves S_TOP on and tries again.
        org at.list_from_top
list_from_top:
        ld hl,(E_PPC)
        ld de,(S_TOP)
        or a
        sbc hl,de
        jr nc,list_from_top.show
        add hl,de               ; E_PPC is above the top
        ld (S_TOP),hl
list_from_top.show:
        call cls
        call find_top
        jp list_lines

; HL = line S_TOP, or the one before if there is none.
        org at.find_top
find_top:
        ld hl,(S_TOP)
        call find_line
        ret z
        ex de,hl
        ret

; The listing ran out of room at DEST. If line E_PPC is not yet shown, moves S_TOP on and sets carry:
; by a line if it is near, or else to the line before it.
        org at.advance_top
advance_top:
        ld hl,(E_PPC)
        call find_line
        ld bc,(DEST)
        or a
        sbc hl,bc
        ccf
        ret nc                  ; it was shown whole
        ld h,b
        ld l,c
        or a
        sbc hl,de
        jr c,advance_top.chosen ; not even the line before it was begun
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
