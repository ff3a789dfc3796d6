; Operators and functions of strings. New text goes in the workspace.

; Two copies, one after the other, are the joined string.
        org at.join
join:   call swap
        call pop_value
        call to_workspace
        push de
        push bc
        call pop_value
        call to_workspace
        pop hl
        add hl,bc
        ld b,h
        ld c,l
        pop de
        jp push_value

; Pops two strings. Z if they are the same; carry if the first comes before the second.
        org at.compare_strings
compare_strings:
        pace PACE.compare_strings
        call pop_value
        push de
        push bc
        call pop_value
        pop hl
        or a
        sbc hl,bc               ; BC is to be the shorter length
        jr nc,compare_strings.lengths
        add hl,bc
        ld b,h
        ld c,l
        or 1                    ; the first is longer
        jr compare_strings.start
compare_strings.lengths:
        jr z,compare_strings.start
        scf
compare_strings.start:
        pop hl
        push af                 ; the answer if one starts with the other
compare_strings.next:
        ld a,b
        or c
        jr z,compare_strings.alike
        ld a,(de)
        cp (hl)
        inc de
        inc hl
        dec bc
        jr z,compare_strings.next
        pop hl
        ret
compare_strings.alike:
        pop af
        ret nz
        pace PACE.equal_strings
        ret

        org at.code
code:   pace PACE.code
        call pop_value
        ld a,b
        or c
        jr z,code.push          ; 0 for the empty string
        ld a,(de)
code.push:
        jp push_a

        org at.len
len:    pace PACE.len
        call pop_value
        jp push_bc

        org at.chr
chr:    pace PACE.chr
        call pop_size
        jp nz,raise_out_of_range
        push af
        ld bc,1
        call reserve
        pop af
        ld (de),a
        jp push_value

        org $1BD5               ;; STR$ of the number on the stack
str:    pace PACE.str
        call spell_number
        res AFTER_SPACE,(iy+FLAGS-SYS) ; as if the digits had been printed
        call to_workspace
        jp push_value

; The text is copied and given a NEWLINE, then checked and run like any other expression. Checking is what
; puts the hidden values after its numbers.
        org at.val
val:    pace PACE.val
        ld hl,(CH_ADD)
        push hl
        call pop_value
        inc bc
        call to_workspace
        push de
        ex de,hl
        ld (CH_ADD),hl
        add hl,bc
        dec hl
        ld (hl),NEWLINE
        res RUNNING,(iy+FLAGS-SYS)
        call number_expression
        call expect_end
        set RUNNING,(iy+FLAGS-SYS)
        pop hl
        ld (CH_ADD),hl
        call expression
        pop hl
        ld (CH_ADD),hl
        ret

; Reads the keys now, not LAST_K. Returns BC characters at DE: the key's own entry in the table, or none.
        org at.inkey
inkey:  call scan_keyboard
        ld b,h
        ld c,l
        call decode_key
        ex de,hl
        ld bc,0
        ret nc
        inc c
        ret
