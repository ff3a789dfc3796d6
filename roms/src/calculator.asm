; The calculator: a stack of five-byte values from STKBOT to STKEND, and scripts that work on it.
;
; A number is an exponent E, then a 32-bit mantissa M from a half to just under one, high byte first:
; M * 2 ** (E - 128). The top bit of M would always be set, so it holds the sign. Zero has E = 0.
;
; A script is a list of subroutines, a byte each. A, BC, DE and HL pass from one to the next.

THEN_CODE equ $40               ; after this one, machine code resumes, with its flags
LAST      equ $80               ; after this one, return

        org $0028
run_script:
        exx
        pop hl
        ld c,(hl)
        inc hl
        jp script_step

        org at.script_step
script_step:
        ld b,a
        ld a,c
        add a,a
        jr c,script_step.go
        push hl
        jp m,script_step.go
        ld hl,run_script
        push hl
script_step.go:
        ld a,c
        and $3F
        ld hl,operations
        call table_entry
        push hl
        ld a,b
        exx
        ret

; Does operation A.
perform:
        exx
        ld c,a
        jr script_step.go

operation macro name, routine
name    equ ($-operations)/2
        dw routine
        endm

        org at.operations
operations:
; In the order of their keywords,
        dw code, val
        operation op.len, len
        operation op.sin, sin
        operation op.cos, cos
        dw tan
        operation op.asn, asn
        dw acs
        operation op.atn, atn
        operation op.ln, ln
        operation op.exp, exp
        operation op.int, int
        operation op.sqr, sqr
        operation op.sgn, sgn
        operation op.abs, abs
        dw peek, usr
        operation op.str, str
        dw chr
        operation op.not, logic_not
; then of `operators`,
        operation op.power, power
        dw logic_or
        operation op.and, logic_and
        dw compare, compare, compare, compare, compare, compare
        operation op.plus, plus
        operation op.minus, minus
        operation op.times, times
        operation op.divide, divide
; The rest are in no order.
        operation op.negate, unary_minus
        operation op.join, join
        operation op.truncate, truncate
        operation op.to_workspace, to_workspace
        operation op.top, top
        operation op.drop, drop
        operation op.dup, dup
        operation op.over, over
        operation op.swap, swap
        operation op.keep, keep
        operation op.kept, kept
        operation op.pop, pop_value
        operation op.push, push_value
        operation op.push_a, push_a
        operation op.push_bc, push_bc
        operation op.zero, zero
        operation op.half, half
        operation op.one, one
        operation op.ten, ten
        operation op.ten_million, ten_million
        operation op.half_pi, half_pi
        operation op.turns_per_radian, turns_per_radian
        operation op.ln_2, ln_2
        operation op.log2_e, log2_e

; HL = the top value. Z if it is zero; carry if it is negative.
        org at.top
top:    ld hl,(STKEND)
        dec hl
        dec hl
        dec hl
        dec hl
        ld a,(hl)
        rla
        dec hl
        ld a,(hl)
        inc a
        dec a
        ret

; As top, but pops it.
drop:   call top
        ld (STKEND),hl
        ret

; Pops into A, E, D, C, B. So a string is BC characters at DE.
        org $13F8
pop_value:
        call drop
load_value:
        ld a,(hl)
        inc hl
        ld e,(hl)
        inc hl
        ld d,(hl)
        inc hl
        ld c,(hl)
        inc hl
        ld b,(hl)
        ret

        org at.push_value
over:   call second
        jr push_from
dup:    call top
        jr push_from
kept:   ld hl,KEPT
        jr push_from

; Pushes the five bytes after the call, and returns from the caller.
constant:
        pop hl
push_from:
        call load_value
        jr push_value

one:    ld a,129
        jr power_of_two
half:   ld a,128
        jr power_of_two
zero:   xor a

; Pushes 2 ** (A - 129), or zero if A is.
power_of_two:
        ld bc,0
        ld d,b
        ld e,b

; The reverse of pop_value.
push_value:
        push bc
        ld bc,5
        call check_room
        pop bc
        ld (STKEND),hl
        dec hl
        ld (hl),b
        dec hl
        ld (hl),c
        dec hl
        ld (hl),d
        dec hl
        ld (hl),e
        dec hl
        ld (hl),a
        ret

; Pops a number into the calculator's one memory.
        org at.keep
keep:   ld de,KEPT
pop_number_to:
        ld bc,5

; Pops BC bytes to DE, and leaves DE after them.
pop_bytes:
        ld hl,(STKEND)
        or a
        sbc hl,bc
        ld (STKEND),hl
        ldir
        ret

        org at.swap
swap:   call second
        ld b,5
swap.byte:
        ld c,(hl)
        ld a,(de)
        ld (hl),a
        ld a,c
        ld (de),a
        inc de
        inc hl
        djnz swap.byte
        ret

; HL = the second value, DE = the top one.
second: call top
        ex de,hl
        ld hl,-5
        add hl,de
        ret
