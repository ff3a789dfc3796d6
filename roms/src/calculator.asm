; The calculator: a small stack machine, which does in one byte what would take a call of three.
;
; RST $28 is followed by a script of literals, which literals.asm lists. BASIC's operators and functions are
; literals too, and the ROM's own scripts are in the language that programs use. This one is x -> x*x + 1:
;
;       script
;       db op.dup, op.times, op.one, op.plus, op.end
;
; B goes into BREG on the way in, and every literal and the caller get it back from there. So a literal that
; is itself a script leaves BREG as it was, and a program can count a loop across it.

; Programs keep things in HL', and the arithmetic needs both sets. Changing sets makes HL' into HL, where
; one exchange both saves it and fetches the script's address. The literals do not mind which set they get.
        org $0028               ;; RST 28: the calculator. Afterwards HL is the top value and DE is STKEND. Keeps HL'
run_script:
        ld (iy+BREG-SYS),b
        exx
        ex (sp),hl
        jp next_literal

; A jump's operand counts from its own address, so 1 is no jump.
        org at.next_literal
loop:   dec (iy+BREG-SYS)
        jr jump_true.decide
jump_true:
        call drop
jump_true.decide:
        ld a,1
        jr z,jump.by_a
jump:   ld a,(de)
jump.by_a:
        ld l,a
        rla
        sbc a,a
        ld h,a                  ; the sign, extended
        add hl,de

; A literal with operands ends here, with HL after them, and does not return.
resume_script:
        pop de                  ; its return address
        pop de                  ; the place in the script

; Runs the script at HL. Each literal starts with DE at the byte after it.
next_literal:
        ex de,hl
        ld a,(de)
        inc de
        push de
        ld b,(iy+BREG-SYS)
        cp op.end
        jr z,last_literal
        cp -FINAL               ; overflows for $40 to $7F alone
        jp pe,last_literal
        call perform
        pop hl
        jr next_literal
last_literal:
        call perform
        pop hl
        ex (sp),hl              ; the caller's HL', for the address after the script
        exx
        ld b,(iy+BREG-SYS)

; HL = the top value and DE = STKEND, as programs expect after any use of the calculator. Keeps AF and BC.
stack_pointers:
        push af
        call top
        pop af
        ld de,(STKEND)
        ret

; Does the literal in B, or in A.
        org at.perform
perform_b:
        ld a,b
perform:
        or a
        jp m,perform.numbered
perform.listed:
        and LISTED
        ld hl,literals
        call table_entry
        jp (hl)

perform.numbered:
        ld c,a
        and GROUP_NUMBER
        ld hl,(MEM)
        bit USES_MEMORY,c
        jr nz,perform.index
        bit PUSHES,c
        jp z,series
        ld hl,constants
perform.index:
        ld e,a
        add a,a
        add a,a
        add a,e                 ; times VALUE
        ld e,a
        ld d,0
        add hl,de
        bit PUSHES,c
        jp nz,push_from
        ex de,hl
        call top
        jp copy_value

; A number in a script is packed. The top two bits of its first byte count the mantissa's bytes, less one,
; and the rest of those are zero. The other six are the exponent less PACKED_BIAS. If they are 0, the next
; byte is that instead.
PACKED_EXPONENT equ %00111111
PACKED_BIAS     equ $50

        org at.inline_number
inline_number:
        call push_packed
        jp resume_script

; Pushes the packed number at DE, and points HL after it.
        org at.push_packed
push_packed:
        push de
        call zero               ; to be overwritten; B = 0
        ex de,hl
        pop hl
        ld a,(hl)
        rlca
        rlca
        and 3
        inc a
        ld c,a
        ld a,(hl)
        and PACKED_EXPONENT
        jr nz,push_packed.exponent
        inc hl
        ld a,(hl)
push_packed.exponent:
        add a,PACKED_BIAS
        ld (de),a
        inc de
        inc hl
        ldir
        ret

; The A packed numbers at DE are the coefficients c, highest first, of c0 + 2 (c1 T1(x) + c2 T2(x) + ...),
; where T is the Chebyshev polynomial. The ROM has no use for it; programs may.
;
; This is Clenshaw's recurrence: each c gives b = c + 2x b' - b'', from the two values before, and the sum is
; the last b less its b''. Memory 0 holds 2x, the stack b', memory 1 b'', and memory 2 the b'' last used.
        org at.series
series: ld b,a
        push de
        script
        db op.dup, op.plus, op.store+0, op.drop, op.zero, op.store+1, op.end
series.term:
        pop de
        push bc
        call push_packed
        pop bc
        push hl
        script
        db op.over, op.recall+0, op.times, op.plus, op.recall+1, op.store+2, op.minus   ; b' b
        db op.swap, op.store+1, op.drop+FINAL
        djnz series.term
        script
        db op.recall+2, op.minus+FINAL
        pop hl
        jp resume_script
